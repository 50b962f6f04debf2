import { permissionsWarning } from "../src/interaction/call.ts";
import { action, type Command, command } from "../src/interaction/command.ts";
import { keyword, text } from "../src/interaction/options.ts";
import { listOf, scenarios } from "../src/interaction/suggest.ts";
import { superSheets } from "../src/rules/supersystem/sheets/format.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { spar as startSparring } from "../src/table/adventures/ready-made.ts";

const samples = listOf(() => namesOf(superSheets.samples));

export const spar: Command = command(
  "spar",
  action({
    description: "A SuperSystem battle against the bot, here and now",
    options: {
      as: text("Your samples, with commas between, or your team; by default Wildman", samples),
      against: text("The bot's samples; by default Warbot", samples),
      scenario: keyword("Fight for a goal, on a map of its own; or none", scenarios),
    },
    run: async ({ as, against, scenario }, call) => ({
      ...(await startSparring(call.tables, call.caller, as, against, scenario)),
      aside: permissionsWarning(call),
    }),
  }),
);
