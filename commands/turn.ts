import { action, type Command, command } from "../src/interaction/command.ts";
import { publicView } from "../src/records/seats.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { promptOf } from "../src/views/turn/prompt.ts";

export const turn: Command = command(
  "turn",
  action({
    description: "Post the card again, with its buttons",
    costly: true,
    async run(_, { tables, caller }) {
      const table = publicView(await tables.readHere(caller));
      if (table.status === "ended") refuse("This game has ended. /game start carries on with the same teams.");
      if (promptOf(table)) return tables.repost(caller);
      return refuse(
        table.status === "paused"
          ? "The game is paused. /game resume carries on."
          : "No scene is under way, and nobody is awaited. /act tries something, and /scene start begins a scene.",
      );
    },
  }),
);
