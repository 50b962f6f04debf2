import type { Announcement } from "../../records/journal.ts";
import { type PublicTable, publicNumber } from "../../records/table.ts";
import { canBeFoughtAgain } from "../../rules/adventures/spar-setup.ts";
import type { EventOf } from "../../rules/state/events.ts";
import { openChoices, partyTeams } from "../../rules/state/party.ts";
import { lessonAfter, lessonMeant } from "../../table/adventures/lessons.ts";
import { readyAdventures } from "../../table/adventures/ready-made.ts";
import type { Control } from "../message/controls.ts";
import { runButton } from "../message/controls.ts";
import { replayButton } from "../story/story.ts";
import { nextSceneButton, partyButton } from "./party.ts";
import { undoButton } from "./tracker.ts";

export function rematchButton({ id }: PublicTable): Control {
  return { label: "Rematch", style: "main", press: { kind: "rematch", gameId: id } };
}

/** For heroes who came from nobody's collection. */
function keepButton(table: PublicTable): Control[] {
  const ready = partyTeams(table.game).some(
    ({ id, owner }) => !table.ledger.brought?.some(({ team, seat }) => team === id && seat === owner),
  );
  return ready ? [partyButton(table, "Keep my hero", { kind: "keep" })] : [];
}

/** The next rung of the ladder. From the top, it is a real game. */
function afterLesson(id: string, won: boolean): Control[] {
  const next = lessonAfter(id);
  const story = readyAdventures().find(({ rules }) => rules === lessonMeant(id).rules);
  const onward = next
    ? runButton("Next lesson", "spar", "lesson", next.id)
    : runButton("Play an adventure", "spar", "adventure", story?.name);
  const again = runButton("Try again", "spar", "lesson", id);
  return won ? [{ ...onward, style: "main" }, again] : [{ ...again, style: "main" }, onward];
}

function nextStep(table: PublicTable, ending: EventOf<"scene-ended">): Control[] {
  const { game, status, ledger } = table;
  if (ledger.lesson) return afterLesson(ledger.lesson, !game.bookmark?.lost);
  // A challenge's rematch is a game of its own.
  if (status === "ended" && !ledger.challenge) return [];
  // The card offers these.
  if (game.selfRun || openChoices(game).length > 0) return [];
  if (game.bookmark && !game.bookmark.last) return game.scene ? [] : [nextSceneButton(table)];
  return canBeFoughtAgain(game, ending) ? [rematchButton(table)] : [];
}

/** What can follow the scene that ends in these events, if one does. Once play has moved on it is not `current`. */
export function endingButtons(
  table: PublicTable,
  { events, entry }: Pick<Announcement, "events" | "entry">,
  current: boolean,
): Control[] {
  const ending = events.find((event) => event.kind === "scene-ended");
  const finished = table.game.selfRun && events.some(({ kind }) => kind === "adventure-ended");
  return [
    ...(finished ? [partyButton(table, "Play again", { kind: "again" }, "main"), ...keepButton(table)] : []),
    ...(ending && current ? nextStep(table, ending) : []),
    ...(ending && current && table.game.tabletop && table.status === "playing" ? [undoButton(table)] : []),
    ...replayButton(table, events, entry && publicNumber(table.ledger, entry)),
  ];
}
