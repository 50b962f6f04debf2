import { gms, publicView, seatOf, takesPart } from "../records/seats.ts";
import type { Table } from "../records/table.ts";
import { choiceMeant, nextScene, requireStillAt, stageScene } from "../table/adventures/adventures.ts";
import { rematch } from "../table/adventures/ready-made.ts";
import { goOn } from "../table/adventures/self-run.ts";
import { requireExpected } from "../table/core/tables.ts";
import type { Control } from "../views/message/controls.ts";
import { buttonRows } from "../views/message/controls.ts";
import { plain } from "../views/message/markdown.ts";
import type { Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { rematchButton } from "../views/turn/ending.ts";
import { nextSceneButton } from "../views/turn/party.ts";
import type { Call, Response } from "./call.ts";
import { challengeAgain } from "./challenging.ts";
import { type Opened, sceneNotes } from "./notes.ts";
import { inPublic } from "./sharing.ts";

/** What follows an ending is the GM's to grant, so a player's press asks them. Null if it is no such press. */
function askGm(call: Call, table: Table, wish: string, button: Control): Promise<Reply> | null {
  const { id } = call.caller.user;
  const seat = seatOf(table, id);
  const pings = gms(table).flatMap(({ userId }) => userId ?? []);
  if (seat?.role !== "player" || !takesPart(table, seat) || pings.length === 0) return null;
  if (table.game.scene || table.status === "ended") return null;
  return inPublic(call, () => ({
    content: `${pings.map((gm) => `<@${gm}>`).join(" ")}: <@${id}> ${wish}`,
    pings,
    rows: buttonRows([button]),
  }));
}

export async function pressedRematch(call: Call, gameId: string): Promise<Response> {
  const { tables, caller } = call;
  const table = await tables.readHere(caller);
  requireExpected(table, { gameId });
  if (table.ledger.challenge) return challengeAgain(call, table);
  const wish = "would like a rematch. It rests everyone, so it is yours to grant.";
  return (
    askGm(call, table, wish, rematchButton(publicView(table))) ??
    tables.visit(caller, (visit) => rematch(tables, visit), { gameId })
  );
}

export async function pressedNextScene(call: Call, press: Extract<Press, { kind: "next-scene" }>): Promise<Response> {
  const { tables, caller } = call;
  const { gameId, after, choice } = press;
  const table = await tables.readHere(caller);
  requireExpected(table, { gameId });
  if (table.game.selfRun) return tables.visit(caller, (visit) => goOn(tables, visit, after, choice), { gameId });
  requireStillAt(table.game, after);
  const chosen = choiceMeant(table.game, choice);
  const wish = chosen ? `chooses: ${plain(chosen)}` : "is ready for the next scene.";
  const asked = askGm(call, table, wish, nextSceneButton(publicView(table), chosen));
  if (asked) return asked;
  let opened: Opened | undefined;
  const outcome = await tables.visit(
    caller,
    async (visit) => {
      const [adventure, scene] = await nextScene(visit, after, choice);
      opened = [adventure, scene, await stageScene(visit, adventure, scene)];
    },
    { gameId },
  );
  return { ...outcome, aside: opened && (await sceneNotes(call, ...opened)) };
}
