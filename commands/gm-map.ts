import { type Action, action } from "../src/interaction/command.ts";
import { download, uploadedPicture } from "../src/interaction/files.ts";
import { file, keyword, whole } from "../src/interaction/options.ts";
import { layInScene } from "../src/interaction/panel.ts";
import { surfaces } from "../src/interaction/suggest.ts";
import { actorOf, tableSeenBy } from "../src/records/seats.ts";
import { ADVENTURE_LIMITS } from "../src/rules/adventures/format.ts";
import { LIMITS } from "../src/rules/text/limits.ts";
import { referToGm, refuse } from "../src/rules/text/refusal.ts";
import { readSurface } from "../src/table/adventures/ready-made.ts";
import { play } from "../src/table/core/update.ts";
import { keepPictures } from "../src/table/play/pictures.ts";
import type readMapFile from "../src/table/workers/map-file.ts";
import { job } from "../src/table/workers/pool.ts";
import { backdropReply } from "../src/views/turn/battle-map.ts";

/** Guessing a large file's encoding would hold up every other game. */
const mapFileJob = job<typeof readMapFile>("src/table/workers/map-file.ts");

export const map: Action = action({
  description: "Lay another battlefield before play begins, or a picture under its grid",
  options: {
    map: keyword("A ready-made one, a size such as 24x24, none, or tabletop for real figures", surfaces),
    file: file("Your own, as a text file of . # and +"),
    picture: file("A PNG, a JPEG or a WebP, to lie under the grid"),
    scene: whole("Lay it in this scene of your adventure, and not on the table", 1, ADVENTURE_LIMITS.scenes),
  },
  costly: true,
  async run({ map, file, picture: upload, scene }, call) {
    const { tables, caller } = call;
    if (map ? file : !(file || upload)) refuse("Give either a map or a file. A picture goes with either, or alone.");
    if ((file || upload) && !actorOf(await tables.read(caller), caller.user.id).gm)
      referToGm("", "Only the GM can change the battlefield.");
    const surface = map && !file ? readSurface(map) : undefined;
    const field = file
      ? await mapFileJob.run({ bytes: await download(file, LIMITS.rosterBytes), name: file.name })
      : surface?.field;
    const picture = upload && (await uploadedPicture(upload));
    if (scene) return layInScene(call, scene, field, picture);
    const outcome = await tables.visit(caller, (visit) => {
      if (field !== undefined) play(visit, { kind: "field", field, tabletop: surface?.tabletop ?? false });
      if (!picture) return;
      play(visit, { kind: "backdrop", picture: picture.id });
      keepPictures(visit, [picture]);
    });
    return { ...outcome, aside: picture && backdropReply(tableSeenBy(outcome.table, caller.user.id).game, picture) };
  },
});
