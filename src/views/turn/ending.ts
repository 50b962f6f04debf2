import type { Announcement } from "../../records/journal.ts";
import { type PublicTable, publicNumber } from "../../records/table.ts";
import { canBeFoughtAgain } from "../../rules/adventures/spar-setup.ts";
import type { EventOf } from "../../rules/state/events.ts";
import type { Control } from "../message/controls.ts";
import { replayButton } from "../story/story.ts";

export function rematchButton({ id }: PublicTable): Control {
  return { label: "Rematch", style: "main", press: { kind: "rematch", gameId: id } };
}

export function nextSceneButton({ id }: PublicTable, after: number): Control {
  return { label: "Next scene", style: "main", press: { kind: "next-scene", gameId: id, after } };
}

function nextStep(table: PublicTable, ending: EventOf<"scene-ended">): Control[] {
  const { game, status, ledger } = table;
  // A challenge's rematch is a game of its own.
  if (status === "ended" && !ledger.challenge) return [];
  if (game.bookmark && !game.bookmark.last) return game.scene ? [] : [nextSceneButton(table, game.bookmark.scene)];
  return canBeFoughtAgain(game, ending) ? [rematchButton(table)] : [];
}

/** What can follow the scene that ends in these events, if one does. Once play has moved on it is not `current`. */
export function endingButtons(
  table: PublicTable,
  { events, entry }: Pick<Announcement, "events" | "entry">,
  current: boolean,
): Control[] {
  const ending = events.find((event) => event.kind === "scene-ended");
  return [
    ...(ending && current ? nextStep(table, ending) : []),
    ...replayButton(table, events, entry && publicNumber(table.ledger, entry)),
  ];
}
