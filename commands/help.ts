import { action, type Command, command } from "../src/interaction/command.ts";
import { HelpIndex } from "../src/interaction/help.ts";
import { keyword } from "../src/interaction/options.ts";
import { unlessUnreadable } from "../src/records/table.ts";
import { fold } from "../src/rules/text/names.ts";
import { quoted, refuse } from "../src/rules/text/refusal.ts";
import { helpFront, topicPage } from "../src/views/pages/help.ts";

/** It is made from the other commands, so that it can explain each of them. */
export function helpFor(commands: readonly Command[]): Command {
  let built: HelpIndex | undefined;
  const index = (): HelpIndex => (built ??= new HelpIndex(commands));
  return command(
    "help",
    action({
      description: "What you can do, and how. Start here",
      anywhere: true,
      options: {
        topic: keyword("A command, a rule, a power or a setting, in your own words", ({ typed }) =>
          (typed ? index().find(typed) : index().topics).map(({ name, title }) => ({
            name: `${name}: ${title}`,
            value: name,
            matches: typed || name,
          })),
        ),
      },
      async run({ topic }, { tables, caller }) {
        if (!topic || ["start", "help", "/help"].includes(fold(topic)))
          return {
            replace: helpFront((await tables.findSeen(caller).catch(unlessUnreadable)) ?? null, caller.user.id),
          };
        const [best, ...related] = index().find(topic);
        if (!best) refuse(`The help says nothing of ${quoted(topic)}. Try another word, or /help alone for its menus.`);
        return { replace: topicPage(best, related) };
      },
    }),
  );
}
