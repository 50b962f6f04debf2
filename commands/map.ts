import type { Call } from "../src/interaction/call.ts";
import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { text } from "../src/interaction/options.ts";
import { inPublic } from "../src/interaction/sharing.ts";
import { inGame, orAsTyped } from "../src/interaction/suggest.ts";
import { asSet } from "../src/rules/play/scenario/setting.ts";
import { rulesOf } from "../src/rules/referee/registry.ts";
import { inPlay } from "../src/rules/state/pieces.ts";
import type { Seen } from "../src/rules/state/secrets.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { bold } from "../src/views/message/markdown.ts";
import type { Reply } from "../src/views/message/reply.ts";
import { pictureOf, readAround } from "../src/views/turn/battle-map.ts";
import { rangeLines } from "../src/views/turn/line-up.ts";
import { secretLines } from "../src/views/turn/secrets.ts";
import { scenarioLines } from "../src/views/turn/things.ts";

async function stageFor({ tables, caller }: Call): Promise<Seen> {
  const { game } = await tables.readSeen(caller);
  return asSet(game, rulesOf(game));
}

function mapOf(game: Seen, around: string | null): Reply {
  const picture = pictureOf(game, around && game.field ? readAround(game, around) : "all");
  const secrets = secretLines(game);
  if (!game.scene || !(game.draft || secrets.length > 0))
    return { panels: [{ lines: [`🗺️ ${bold(picture?.().title ?? "")}`] }], picture };
  const title = game.draft ? `${bold("The next scene")}, which \`/scene start\` begins` : bold(game.scene.name);
  const lines = [`🗺️ ${title}`, ...scenarioLines(game), ...secrets, ...(picture ? [] : rangeLines(game))];
  return { panels: [{ lines }], picture };
}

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
      const game = await stageFor(call);
      // Whoever sees more than the channel does is answered in private.
      if (game.scene && (game.draft || secretLines(game).length > 0)) return mapOf(game, around);
      return game.field
        ? inPublic(call, async (call) => mapOf(await stageFor(call), around))
        : readPage(call, "ranges");
    },
  }),
);
