import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { text } from "../src/interaction/options.ts";
import { inGame, orAsTyped } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { asSet } from "../src/rules/play/setting.ts";
import { rulesOf } from "../src/rules/referee/registry.ts";
import { inPlay } from "../src/rules/state/pieces.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { bold } from "../src/views/message/markdown.ts";
import { pictureOf, readAround } from "../src/views/turn/battle-map.ts";
import { scenarioLines } from "../src/views/turn/things.ts";

export const map: Command = command(
  "map",
  action({
    description: "See the battlefield",
    options: {
      around: text(
        "A character, a thing or a cell to centre on, or all",
        orAsTyped(inGame((game) => ["all", ...namesOf(inPlay(game))])),
      ),
    },
    costly: true,
    async run({ around }, call) {
      const table = await call.tables.read(call.caller);
      // Only the GM is shown a scene that is being set.
      const game = actorOf(table, call.caller.user.id).gm ? asSet(table.game, rulesOf(table.game)) : table.game;
      const picture = pictureOf(game, around && game.field ? readAround(game, around) : "all");
      if (game !== table.game) {
        const lines = [`🗺️ ${bold("The next scene")}, which \`/scene start\` begins`, ...scenarioLines(game)];
        return { private: true, panels: [{ lines }], picture };
      }
      return picture ? { panels: [{ lines: [`🗺️ ${bold(picture().title)}`] }], picture } : readPage(call, "ranges");
    },
  }),
);
