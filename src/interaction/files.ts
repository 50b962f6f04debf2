import { isDeepStrictEqual } from "node:util";
import type { Attachment } from "discord.js";
import type { Part } from "../records/file-parts.ts";
import type { Entry } from "../records/journal.ts";
import { PICTURE_LIMITS } from "../records/pictures.ts";
import { actorOf, publicView, seatOf } from "../records/seats.ts";
import type { Table } from "../records/table.ts";
import { foreignMapNamed, MAPS_THAT_WORK } from "../rules/battlefield/foreign-maps.ts";
import { LIMITS } from "../rules/text/limits.ts";
import { quoted, referToGm, refuse } from "../rules/text/refusal.ts";
import { exportGame } from "../table/archive/exporting.ts";
import { importGame } from "../table/archive/importing.ts";
import { journalFor } from "../table/play/history.ts";
import { requireNoGame } from "../table/play/lifecycle.ts";
import { scaledPicture } from "../table/play/pictures.ts";
import { bold, counted } from "../views/message/markdown.ts";
import type { Reply } from "../views/message/reply.ts";
import { storyLog } from "../views/story/log.ts";
import type { Call, Response } from "./call.ts";
import { permissionsWarning } from "./call.ts";

/** How long a file may take to come or go: 20 seconds, and more for its size on a line of 256 kbit/s. */
export function timeToCarry(bytes: number): number {
  return 20_000 + Math.ceil(bytes / 32);
}

function sizeText(bytes: number): string {
  return bytes >= 1024 * 1024 ? `${bytes / (1024 * 1024)} MiB` : `${bytes / 1024} KiB`;
}

/** Fetches an upload at once, as its address expires. One that is too large is refused before it is fetched. */
export async function download({ url, name, size }: Attachment, limit: number): Promise<Uint8Array> {
  const foreign = size > limit && limit !== PICTURE_LIMITS.bytes && foreignMapNamed(name);
  if (foreign) refuse(`${quoted(name)} is ${foreign}, and the bot reads only text files of its own. ${MAPS_THAT_WORK}`);
  if (size > limit) refuse(`${quoted(name)} is too large: the limit for this kind of file is ${sizeText(limit)}.`);
  const bytes = await fetch(url, { signal: AbortSignal.timeout(timeToCarry(size)) })
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  return bytes ? new Uint8Array(bytes) : refuse(`Discord did not hand over ${quoted(name)}. Upload it again.`);
}

/** Fetches a picture, and scales it down to be stored. */
export async function uploadedPicture(upload: Attachment): ReturnType<typeof scaledPicture> {
  return scaledPicture({ bytes: await download(upload, PICTURE_LIMITS.bytes), what: quoted(upload.name) });
}

/** A name that any system will save. */
export function fileName(name: string, extension: string): string {
  const stem = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return `${stem.toLowerCase() || "cliffhanger"}.${extension}`;
}

export function tableToSave({ tables, caller, lacking }: Call): Promise<Table> {
  if (lacking().includes("Attach Files"))
    refuse("The bot lacks Attach Files here, so it hands out no files. Someone who manages the channel can grant it.");
  return tables.read(caller);
}

/** One file to a reply, so that however long a game has run, an upload stays within Discord's limits. */
function handOver(command: string, words: string, name: string, { bytes, part, parts }: Part): Reply {
  const next = part < parts ? ` \`/game ${command} part:${part + 1}\` brings the next.` : "";
  const content = parts > 1 ? `${words}\nThis is part ${part} of ${parts}.${next}` : words;
  return { content, files: [{ name, bytes }] };
}

export async function saveLog(call: Call, part: number): Promise<Reply> {
  const table = await tableToSave(call);
  let secrets = false;
  async function* seen(): AsyncGenerator<Entry> {
    for await (const entry of journalFor(call.tables, table, call.caller.user.id)) {
      secrets ||= entry.audience !== null;
      yield entry;
    }
  }
  const log = await storyLog(publicView(table), seen(), part);
  const words = `The story of ${bold(table.name)}.${secrets ? " 🔒 Your copy holds secret rolls or words, so mind whom you show it to." : ""}`;
  return handOver("log", words, fileName(table.name, log.parts > 1 ? `${part}.md` : "md"), log);
}

export async function saveGame(call: Call, part: number, full: boolean | null): Promise<Reply> {
  const table = await tableToSave(call);
  const { gm } = actorOf(table, call.caller.user.id);
  if (full && !gm)
    referToGm("Leave full out, for the game as the players see it.", "Only the GM can save what is hidden.");
  const seen = publicView(table);
  const whole = full ?? gm;
  const reader = full === false ? undefined : seatOf(table, call.caller.user.id);
  const file = await exportGame(call.tables, whole ? { whole: table } : seen, part, reader);
  const secrets = whole && !isDeepStrictEqual(seen.game, table.game) ? "secrets" : file.confidential && "private notes";
  const warning = secrets
    ? ` 🔒 It holds your ${secrets}. \`full:False\` makes a copy that ${whole ? "players" : "anyone"} may read.`
    : "";
  const short = file.leftOut
    ? ` It had no room for ${counted(file.leftOut, "note")}: remove some pictures, and export again.`
    : "";
  const blanks =
    !whole && seen.game.models.some(({ masked }) => masked)
      ? " The GM's private sheets are blank in it, so only the GM's export can move the game."
      : "";
  const alone = table.game.selfRun
    ? " There it is an ordinary game with a GM, without the scenes, secrets and events that are still to come."
    : "";
  const words =
    part === 1
      ? `${bold(table.name)} as it stands. \`/game import\` carries it on in another channel, or with another host.${alone}${warning}${blanks}${short}`
      : `Older history of ${bold(table.name)}. Keep it beside part 1, for \`cliffhanger verify\`.`;
  return handOver("export", words, fileName(table.name, part === 1 ? "json" : `history-${part}.json`), file);
}

export async function importGameFile(call: Call, file: Attachment): Promise<Response> {
  const { tables, caller } = call;
  // Asked again as the game is stored. This only spares the download.
  requireNoGame(await tables.find({ ...caller, parentId: null }));
  const outcome = await importGame(tables, caller, await download(file, LIMITS.gameBytes));
  return { ...outcome, aside: permissionsWarning(call) };
}
