import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { text } from "../src/interaction/options.ts";
import { inGame, orAsTyped } from "../src/interaction/suggest.ts";
import { inPlay } from "../src/rules/state/pieces.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { bold } from "../src/views/message/markdown.ts";
import { pictureOf, readAround } from "../src/views/turn/battle-map.ts";

export const map: Command = command(
  "map",
  action({
    description: "See the battlefield",
    options: {
      around: text(
        "A character or a cell to centre on, or all",
        orAsTyped(inGame((game) => ["all", ...namesOf(inPlay(game))])),
      ),
    },
    costly: true,
    async run({ around }, call) {
      const { game } = await call.tables.read(call.caller);
      const picture = pictureOf(game, around && game.field ? readAround(game, around) : "all");
      return picture ? { panels: [{ lines: [`🗺️ ${bold(picture().title)}`] }], picture } : readPage(call, "ranges");
    },
  }),
);
