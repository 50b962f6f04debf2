import { expect, test } from "vitest";
import { mapPainter } from "../../src/discord/sending.ts";
import { openField } from "../../src/rules/battlefield/field.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { SUPER_SAMPLES } from "../../src/rules/supersystem/sheets/samples.ts";
import { Simulator } from "../../src/table/workers/simulator.ts";
import { duel } from "../views/map/pictures.ts";

test("a map does not wait behind the simulations that were asked for first", async () => {
  const crowd = (name: string) => ({
    name,
    members: [...SUPER_SAMPLES, ...SUPER_SAMPLES].map((each, place) => ({ ...each, name: `${name} ${place}` })),
  });
  const matchUp = { teams: [crowd("Red"), crowd("Blue")], field: openField(36, 36), activation: "alternate" } as const;
  const simulator = new Simulator(1000);
  const trials = [1, 2, 3].map((seed) => simulator.run(matchUp, seededDice(seed)).then(() => "trial"));

  expect(await Promise.race([trials[1], mapPainter.draw(duel()).then(() => "map")])).toBe("map");
  await Promise.all(trials);
});
