import type { Adventure, AdventureScene } from "../../rules/referee/adventure-format.ts";
import { plain, subtext } from "../message/markdown.ts";
import { COLOURS, type Reply } from "../message/reply.ts";

export function notesFor(adventure: Adventure, scene: AdventureScene): Reply {
  const place = `Scene ${adventure.scenes.indexOf(scene) + 1} of ${adventure.scenes.length}`;
  const lines = [
    `### GM's notes: ${plain(scene.name)}`,
    ...scene.notes.flatMap((note) => [note, ""]),
    subtext(`${place}. \`/gm adventure\` shows these again.`),
  ];
  return { private: true, panels: [{ lines, colour: COLOURS.quiet }] };
}
