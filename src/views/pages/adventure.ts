import type { Adventure, AdventureScene } from "../../rules/adventures/format.ts";
import { namesOf, oneLine } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Leftovers } from "../../table/adventures/adventures.ts";
import { bold, plain, subtext } from "../message/markdown.ts";
import type { Attachment } from "../message/reply.ts";
import { COLOURS, type Reply } from "../message/reply.ts";

export function notesFor(adventure: Adventure, scene: AdventureScene, leftovers?: Leftovers): Reply {
  const { unfound = [], idle = [] } = leftovers ?? {};
  const [number, { length }] = [adventure.scenes.indexOf(scene) + 1, adventure.scenes];
  const lines = [
    `### GM's notes: ${plain(scene.name)}`,
    ...scene.notes.flatMap((note) => [note, ""]),
    ...(unfound.length > 0 ? [`Gone from the game, and never found: ${plain(listed(unfound))}.`] : []),
    ...(idle.length > 0
      ? [`Sitting out, until \`/scene join\` or \`/gm reveal\` names them: ${plain(listed(idle))}.`]
      : []),
    subtext(`Scene ${number} of ${length}. \`/notes show\` has these again, and \`/gm adventure\` is your panel.`),
  ];
  return { panels: [{ lines, colour: COLOURS.quiet }] };
}

export function contentsOf({ map, turns, cast, things, goals, opening, notes }: AdventureScene): string {
  const counted = ({ length }: readonly unknown[], word: string): string =>
    `${length || "no"} ${word}${length === 1 ? "" : "s"}`;
  return [
    map ? `${turns === false ? "without" : "in"} turns, ${map === "none" ? "with no" : "on a"} map` : "story only",
    plain(listed(namesOf(cast), "and", 4)) || "no cast",
    ...(map ? [counted(things, "thing"), counted(goals, "goal")] : []),
    opening.length > 0 ? "an opening" : "no opening",
    counted(notes, "note"),
  ].join(" · ");
}

/** A scene's story as it now stands, for the GM who is writing it. */
export function storySoFar(adventure: Adventure, scene: AdventureScene): Reply {
  const lines = [
    `### Scene ${adventure.scenes.indexOf(scene) + 1}: ${plain(scene.name)}`,
    ...scene.opening.map((paragraph) => `> ${plain(oneLine(paragraph))}`),
    ...scene.notes,
    subtext("It is kept, and is in your panel. `/gm adventure export:True` adds the scene that you have set."),
  ];
  return { panels: [{ lines, colour: COLOURS.quiet }] };
}

export function savedAdventure(adventure: Adventure, file: Attachment): Reply {
  const lines = [
    `### ${plain(adventure.name)}`,
    ...adventure.scenes.map((scene, index) => `${index + 1}. ${bold(scene.name)}: ${contentsOf(scene)}`),
    subtext("`/gm adventure file:` opens it in any game. To add a scene, `/scene end`, set the next and export again."),
  ];
  return { panels: [{ lines, colour: COLOURS.quiet }], files: [file] };
}
