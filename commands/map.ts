import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { text } from "../src/interaction/options.ts";
import { inGame, orAsTyped } from "../src/interaction/suggest.ts";
import { asSet } from "../src/rules/play/scenario/setting.ts";
import { rulesOf } from "../src/rules/referee/registry.ts";
import { inPlay } from "../src/rules/state/pieces.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { bold } from "../src/views/message/markdown.ts";
import { pictureOf, readAround } from "../src/views/turn/battle-map.ts";
import { rangeLines } from "../src/views/turn/line-up.ts";
import { secretLines } from "../src/views/turn/secrets.ts";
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
      const { game: seen } = await call.tables.readSeen(call.caller);
      const game = asSet(seen, rulesOf(seen));
      const picture = pictureOf(game, around && game.field ? readAround(game, around) : "all");
      // Whoever sees more than the channel does is answered in private.
      const secrets = secretLines(game);
      if (game.scene && (game.draft || secrets.length > 0)) {
        const title = game.draft ? `${bold("The next scene")}, which \`/scene start\` begins` : bold(game.scene.name);
        return {
          private: true,
          panels: [{ lines: [`🗺️ ${title}`, ...scenarioLines(game), ...secrets, ...(picture ? [] : rangeLines(game))] }],
          picture,
        };
      }
      return picture ? { panels: [{ lines: [`🗺️ ${bold(picture().title)}`] }], picture } : readPage(call, "ranges");
    },
  }),
);
