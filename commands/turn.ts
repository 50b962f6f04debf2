import { action, type Command, command } from "../src/interaction/command.ts";
import { publicView } from "../src/records/seats.ts";
import { referToGm } from "../src/rules/text/refusal.ts";
import { requireUnended } from "../src/table/core/tables.ts";
import { requirePlaying } from "../src/table/core/update.ts";
import { promptOf } from "../src/views/turn/prompt.ts";

export const turn: Command = command(
  "turn",
  action({
    description: "Post the card again, with its buttons",
    costly: true,
    async run(_, { tables, caller }) {
      const table = await tables.readHere(caller);
      requireUnended(table);
      if (promptOf(publicView(table))) return tables.repost(caller);
      requirePlaying(table);
      return referToGm(
        "No scene is under way, and nobody is awaited.",
        "/act tries something, and /scene start begins a scene.",
      );
    },
  }),
);
