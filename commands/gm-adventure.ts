import type { Call, Response } from "../src/interaction/call.ts";
import { type Action, action } from "../src/interaction/command.ts";
import { download, fileName, tableToSave } from "../src/interaction/files.ts";
import { sceneNotes } from "../src/interaction/notes.ts";
import { file, flag, text, whole } from "../src/interaction/options.ts";
import { openPanel } from "../src/interaction/panel.ts";
import { inGame, orAsTyped } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { sceneReached } from "../src/rules/adventures/branches.ts";
import type { Adventure } from "../src/rules/adventures/format.ts";
import { ADVENTURE_LIMITS } from "../src/rules/adventures/format.ts";
import { requireSuited, suits } from "../src/rules/adventures/staging.ts";
import type { Game } from "../src/rules/state/game.ts";
import { LIMITS } from "../src/rules/text/limits.ts";
import { namesOf, pick } from "../src/rules/text/names.ts";
import { referToGm, refuse } from "../src/rules/text/refusal.ts";
import {
  adventureFile,
  adventuresAt,
  checkedAdventure,
  keepWith,
  type Leftovers,
  stageScene,
} from "../src/table/adventures/adventures.ts";
import { readyAdventures } from "../src/table/adventures/ready-made.ts";
import { type Preparation, prepareScene } from "../src/table/adventures/writing.ts";
import { keepPictures } from "../src/table/play/pictures.ts";
import type { Reply } from "../src/views/message/reply.ts";
import { savedAdventure, storySoFar } from "../src/views/pages/adventure.ts";

async function write(call: Call, given: Preparation): Promise<Response> {
  if (given.saving) await tableToSave(call);
  let aside: Reply | null = null;
  const outcome = await call.tables.visit(call.caller, async (visit) => {
    const [adventure, scene] = await prepareScene(visit, given);
    const file = { name: fileName(adventure.name, "json"), bytes: await adventureFile(visit.db, adventure) };
    aside = given.saving ? savedAdventure(adventure, file) : storySoFar(adventure, scene);
  });
  return { ...outcome, aside };
}

/** By default, the one that is being played, or else the game's own. */
function choose(adventures: readonly Adventure[], game: Game, name: string | null): Adventure {
  const usual = adventures.find((each) => sceneReached(game, each)) ?? adventures.find((each) => suits(each, game));
  return usual && !name ? usual : pick(adventures, name ?? "", "adventure");
}

export const adventure: Action = action({
  description: "Your private panel, to build an adventure and run it. With a name, a scene or a file, it opens one",
  options: {
    name: text(
      "Which adventure; or what to call the one that you are preparing",
      orAsTyped(inGame((game) => namesOf(readyAdventures().filter((each) => suits(each, game))))),
    ),
    scene: whole("Which scene; by default the first, or the one that you are at", 1, ADVENTURE_LIMITS.scenes),
    notes: flag("Only read the notes"),
    file: file("Your own adventure, to open here"),
    export: flag("Save the scene that you have set, and get the adventure as a file"),
    title: text("Name the scene that you are preparing"),
    opening: text("What the players are told when it opens"),
    note: text("Add to its notes, which only you read; none clears them"),
  },
  costly: true,
  async run({ name, scene: number, notes, file, export: saving, ...story }, call) {
    const { tables, caller } = call;
    const table = await tables.read(caller);
    const { game } = table;
    if (!actorOf(table, caller.user.id).gm)
      referToGm("", "Only the GM can open an adventure, or read its notes. Ask them.");
    if (saving || Object.values(story).some(Boolean)) {
      if (file) refuse("Open the file first, or keep it unopened with notes:True. Then change or export it.");
      return write(call, { name, scene: number, ...story, saving: Boolean(saving) });
    }
    if (!(name || number || notes || file)) return openPanel(call);
    const { adventure: chosen, pictures } = file
      ? await checkedAdventure(await download(file, LIMITS.gameBytes))
      : { adventure: choose(await adventuresAt(tables, table), game, name), pictures: [] };
    requireSuited(chosen, game);
    const reached = sceneReached(game, chosen);
    const scene =
      (number ? chosen.scenes[number - 1] : (reached ?? chosen.scenes[0])) ??
      refuse(`${chosen.name} has no scene ${number}. Choose from 1 to ${chosen.scenes.length}.`);
    const reading = notes || (scene === reached && (!number || game.scene?.name === scene.name));
    if (reading && !file) return sceneNotes(call, chosen, scene);
    let leftovers: Leftovers | undefined;
    const outcome = await tables.visit(caller, async (visit) => {
      if (file) keepWith(visit, chosen);
      keepPictures(visit, pictures);
      if (!reading) leftovers = await stageScene(visit, chosen, scene);
    });
    return { ...outcome, aside: await sceneNotes(call, chosen, scene, leftovers) };
  },
});
