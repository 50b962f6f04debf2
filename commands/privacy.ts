import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";

export const privacy: Command = command(
  "privacy",
  action({
    description: "See what is stored about you in every game, and erase it",
    anywhere: true,
    costly: true,
    run: (_, call) => readPage(call, "privacy"),
  }),
);
