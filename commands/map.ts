import type { Call } from "../src/interaction/call.ts";
import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { text } from "../src/interaction/options.ts";
import { inPublic } from "../src/interaction/sharing.ts";
import { inGame, orAsTyped } from "../src/interaction/suggest.ts";
import { asSet } from "../src/rules/play/scene/draft.ts";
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

function pictureFor(game: Seen, around: string | null): ReturnType<typeof pictureOf> {
  return pictureOf(game, around && game.field ? readAround(game, around) : "all");
}

/** With what is hidden, or of the scene that is being set. */
function secretMap(game: Seen, name: string, around: string | null): Reply {
  const picture = pictureFor(game, around);
  const title = game.draft ? `${bold("The next scene")}, which \`/scene start\` begins` : bold(name);
  const lines = [`🗺️ ${title}`, ...scenarioLines(game), ...secretLines(game), ...(picture ? [] : rangeLines(game))];
  return { panels: [{ lines }], picture };
}

async function openMap({ tables, caller }: Call, name: string, around: string | null): Promise<Reply> {
  const picture = pictureFor((await tables.readSeen(caller)).game, around);
  return { panels: [{ lines: [`🗺️ ${bold(picture?.().title ?? name)}`] }], picture };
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
      const { game: seen } = await call.tables.readSeen(call.caller);
      const game = asSet(seen, rulesOf(seen));
      const { scene, field } = game;
      // Whoever sees more than the channel does is answered in private.
      if (scene && (game.draft || secretLines(game).length > 0)) return secretMap(game, scene.name, around);
      return field ? inPublic(call, (call) => openMap(call, field.name, around)) : readPage(call, "ranges");
    },
  }),
);
