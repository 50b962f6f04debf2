import type { Call, Response } from "../src/interaction/call.ts";
import { permissionsWarning } from "../src/interaction/call.ts";
import type { Command } from "../src/interaction/command.ts";
import { action, command } from "../src/interaction/command.ts";
import { download } from "../src/interaction/files.ts";
import { file, keyword, text } from "../src/interaction/options.ts";
import { lessons, listOf, scenarios, selfRunAdventures } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { superSheets } from "../src/rules/supersystem/sheets/format.ts";
import { LIMITS } from "../src/rules/text/limits.ts";
import { namesOf, pick } from "../src/rules/text/names.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { checkedAdventure } from "../src/table/adventures/adventures.ts";
import { lessonMeant } from "../src/table/adventures/lessons.ts";
import { joinParty } from "../src/table/adventures/party.ts";
import { readyAdventures, spar as startSparring } from "../src/table/adventures/ready-made.ts";
import { beginAdventure } from "../src/table/adventures/self-run.ts";
import { whisper } from "../src/views/message/reply.ts";

const samples = listOf(() => namesOf(superSheets.samples));

/** Whether a bare `/spar` asks to join what is being played here: an adventure with no GM, or somebody else's spar. */
async function asksToJoin({ tables, caller }: Call): Promise<boolean> {
  const table = await tables.find({ ...caller, parentId: null });
  if (!table || table.status === "ended") return false;
  return Boolean(table.game.selfRun || (table.ledger.spar && table.game.scene && !actorOf(table, caller.user.id).gm));
}

export const spar: Command = command(
  "spar",
  action({
    description: "Play now, with no GM: a lesson, a SuperSystem battle against the bot, or an adventure",
    options: {
      as: text("Who you play: samples, with commas between, or your team; by default Wildman", samples),
      against: text("Who the bot plays: samples; by default Warbot", samples),
      scenario: keyword("Fight for a goal, on a map of its own; or none", scenarios),
      adventure: text("Play a story instead, alone or with up to three friends", selfRunAdventures),
      file: file("An adventure of your own, to play in the same way"),
      lesson: keyword("Learn a game in five short lessons: start with supersystem 1, or pulp 1", lessons),
    },
    async run({ adventure, file, lesson, as, against, scenario }, call): Promise<Response> {
      const { tables, caller } = call;
      const aside = permissionsWarning(call);
      const battle = as || against || scenario;
      if ([adventure, file, lesson, battle].filter(Boolean).length > 1)
        refuse("Give only one: a lesson, an adventure, a file, or the sides of a battle.");
      if (lesson) return { ...(await beginAdventure(tables, caller, lessonMeant(lesson))), aside };
      if (file) {
        const checked = await checkedAdventure(await download(file, LIMITS.gameBytes));
        const begun = await beginAdventure(tables, caller, checked.adventure, checked.pictures);
        // Discord would show the file with a public answer.
        return { ...begun, first: whisper("Nobody is shown that file, or its secrets."), aside };
      }
      if (adventure)
        return { ...(await beginAdventure(tables, caller, pick(readyAdventures(), adventure, "adventure"))), aside };
      if (!battle && (await asksToJoin(call))) return tables.visit(caller, joinParty);
      return { ...(await startSparring(tables, caller, as, against, scenario)), aside };
    },
  }),
);
