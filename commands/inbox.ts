import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";

export const inbox: Command = command(
  "inbox",
  action({ description: "Every game that waits for you", anywhere: true, run: (_, call) => readPage(call, "inbox") }),
);
