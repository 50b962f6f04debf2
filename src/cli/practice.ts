import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pino } from "pino";
import { startStandIn } from "../practice/discord/stand-in.ts";
import type { Suggestion } from "../practice/page/server.ts";
import { servePage } from "../practice/page/server.ts";
import { storeError } from "../store/open.ts";
import { type Config, EXIT, HostError } from "./config.ts";
import { startService, stopRequested } from "./service.ts";

/** What the practice table offers to try first. */
const SUGGESTIONS: readonly Suggestion[] = [
  {
    title: "Learn SuperSystem",
    channel: "lessons",
    steps: [{ seat: "p1", line: "/spar lesson:supersystem 1", note: "Five short lessons. Each leads to the next." }],
  },
  {
    title: "Learn Pulp Action",
    channel: "lessons",
    steps: [{ seat: "p1", line: "/spar lesson:pulp 1", note: "Five short lessons. Each leads to the next." }],
  },
  {
    title: "Fight the bot",
    channel: "dm",
    steps: [{ seat: "p1", line: "/spar", note: "A SuperSystem battle. From here, the buttons are enough." }],
  },
  {
    title: "Play an adventure",
    channel: "adventure",
    steps: [
      {
        seat: "p1",
        line: "/spar adventure:The Jade Heron",
        note: "A story with no GM. The buttons are enough, and another seat can Join.",
      },
    ],
  },
  {
    title: "Search the catacombs",
    steps: [
      { seat: "gm", line: "/game start rules:pulp", note: "Whoever starts a game is its GM." },
      { seat: "p1", line: "/character sample name:Indiana Jack" },
      { seat: "p1", line: "/act doing:search the catacombs skill:Intuition" },
      { seat: "gm", line: "[Difficult]", note: "The dice roll as soon as the GM says how hard it is." },
      { seat: "gm", line: "/gm save who:all damage:1 reason:the roof falls in" },
    ],
  },
  {
    title: "A battle for two",
    channel: "side-table",
    steps: [
      { seat: "p1", line: "/game start rules:supersystem map:street" },
      { seat: "p1", line: "/character sample name:Wildman" },
      { seat: "p2", line: "/character sample name:Doc Shock" },
      { seat: "p2", line: "/scene start", note: "Switch to whichever seat is pinged." },
    ],
  },
  {
    title: "Just roll",
    steps: [
      { seat: "p1", line: "/roll pool:6D[1] vs 5D[2]" },
      { seat: "p1", line: "/help", private: true },
    ],
  },
];

/** The real bot, logged in to a stand-in for Discord, with a page to play on. Its games are kept apart from the live ones. */
export async function runPractice({ databasePath, port, logLevel }: Config): Promise<void> {
  const folder = dirname(databasePath);
  const stopping = stopRequested();
  const opened: (() => Promise<void>)[] = [];
  try {
    await mkdir(folder, { recursive: true }).catch((error: unknown) => Promise.reject(storeError(error, folder)));
    const standIn = await startStandIn({ historyFile: join(folder, "practice-chat.json") });
    opened.unshift(standIn.close);
    const { token, apiUrl } = standIn;
    const service = await startService({
      token,
      apiUrl,
      databasePath: join(folder, "practice.db"),
      diceFaces: true,
      log: pino({ level: logLevel ?? "warn" }),
    });
    opened.unshift(service.stop);
    const page = await servePage(standIn, { port, suggestions: SUGGESTIONS }).catch((error: Error) => {
      throw new HostError(
        `Cannot open the practice table on port ${port}: ${error.message}. Set PORT to another.`,
        EXIT.setting,
      );
    });
    opened.unshift(page.close);
    console.log(`No DISCORD_TOKEN is set, so this is the practice table. Open it at:\n${page.url}`);
    await stopping;
  } finally {
    for (const close of opened) await close();
  }
}
