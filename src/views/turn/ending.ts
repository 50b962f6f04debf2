import type { Announcement } from "../../records/journal.ts";
import { type PublicTable, publicNumber } from "../../records/table.ts";
import { canBeFoughtAgain } from "../../rules/adventures/spar-setup.ts";
import type { Control } from "../message/controls.ts";
import { replayButton } from "../story/story.ts";
import { rematchButton } from "./buttons.ts";

/** What can follow the scene that ends in these events, if one does. Once play has moved on it is not `current`. */
export function endingButtons(
  table: PublicTable,
  { events, entry }: Pick<Announcement, "events" | "entry">,
  current: boolean,
): Control[] {
  const ending = events.find((event) => event.kind === "scene-ended");
  return [
    // An adventure goes on to its next scene.
    ...(ending?.winner && current && !table.game.bookmark && canBeFoughtAgain(table.game, ending)
      ? [rematchButton(table)]
      : []),
    ...replayButton(table, events, entry && publicNumber(table.ledger, entry)),
  ];
}
