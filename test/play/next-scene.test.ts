import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

describe("in an adventure", () => {
  const scene = (name: string) => ({
    name,
    map: Array(8).fill("........"),
    notes: [`About ${name}.`],
    cast: [{ name: "Guard", stats: "Extra, Weapons 1" }],
  });

  async function ended() {
    const club = await openClub();
    club.file("raid.json", JSON.stringify({ name: "Raid", rules: "pulp", scenes: ["Gate", "Keep"].map(scene) }));
    await club.play("gm: /game start rules:pulp map:8x8", "p1: /character sample name:Sparks");
    expect(await club.play("gm: /gm adventure file:raid.json")).toContain("🎬 Gate");
    const ending = await club.play("gm: /scene end winner:players");
    expect(ending).toContain("[Next scene]");
    expect(ending).not.toContain("[Rematch]");
    return club;
  }

  test("Next scene opens it once, with its notes for the GM alone, and the last scene offers a rematch", async () => {
    const club = await ended();
    const ending = club.seen;
    await club.restart();

    expect(await club.press("gm: [Next scene]", ending)).toMatch(/🎬 Keep.*only gm sees this.*About Keep/s);
    const last = await club.play("gm: /scene end winner:players");

    expect(last).toContain("[Rematch]");
    expect(last).not.toContain("[Next scene]");
    expect(await club.press("gm: [Next scene]", ending)).toContain("has moved on");
  });

  test("a player's press asks the GM, and an onlooker's is refused", async () => {
    const club = await ended();
    expect(await club.play("p4: [Next scene]")).toMatch(/only p4 sees this.*Only the GM/s);

    const asked = await club.play("p1: [Next scene]");

    expect(asked).toContain("@gm: @p1 is ready for the next scene.");
    expect(asked).not.toContain("Keep");
    expect(await club.play("gm: [Next scene]")).toContain("🎬 Keep");
  });
});
