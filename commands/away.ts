import { action, type Command, command } from "../src/interaction/command.ts";
import { text } from "../src/interaction/options.ts";
import { orAsTyped } from "../src/interaction/suggest.ts";
import { fold } from "../src/rules/text/names.ts";
import { comeBack, goAway } from "../src/table/play/away.ts";
import { readWhen } from "../src/table/play/when.ts";

const RETURNING = /^(?:(?:i'?m |i am )?(?:back|here)(?: now)?|now|off|return|cancel|stop|no|false)[.!]?$/;

export const away: Command = command(
  "away",
  action({
    description: "Let the game go on without you. Your plans and standing orders play for you",
    options: {
      until: text(
        "Such as 3 days or monday; or back, to return. By default, until you next play",
        orAsTyped(() => ["tomorrow", "3 days", "1 week", "2 weeks", "back"]),
      ),
    },
    run: ({ until }, { tables, caller }) =>
      tables.visit(caller, (visit) =>
        RETURNING.test(fold(until ?? "")) ? comeBack(visit) : goAway(visit, until ? readWhen(until, visit.now) : null),
      ),
  }),
);
