import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { keyword } from "../src/interaction/options.ts";
import { HELP_TOPICS } from "../src/views/pages/help.ts";

export const help: Command = command(
  "help",
  action({
    description: "First steps, and the rules by topic",
    anywhere: true,
    options: {
      topic: keyword("What about", () =>
        HELP_TOPICS.map(({ name, title }) => ({ name: `${name}: ${title}`, value: name })),
      ),
    },
    run: ({ topic }, call) => readPage(call, "help", topic),
  }),
);
