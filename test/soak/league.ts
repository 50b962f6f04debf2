import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import type { Message } from "../../src/practice/discord/chat.ts";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import type { StandIn } from "../../src/practice/discord/stand-in.ts";
import { oneOf, type Random, SAMPLES } from "./players.ts";

const CHANNEL = "league";
const MEMBERS = Object.keys(SAMPLES);
const BATTLES = 3;

/** Three people who play one league after another, and concede each battle so that many open. They know only what the chat shows. */
export class Club {
  readonly #standIn: StandIn;
  readonly #random: Random;
  readonly #teamless = [...MEMBERS];
  #seasons = 0;

  constructor(standIn: StandIn, random: Random) {
    this.#standIn = standIn;
    this.#random = random;
  }

  #said(words: string): Message[] {
    const all = this.#standIn.chat.all();
    return all.filter(
      ({ channel, onlyFor, content }) => channel.path === CHANNEL && !onlyFor && content.includes(words),
    );
  }

  #notices(season: number): Message[] {
    return this.#said(`Cup ${season}, round`);
  }

  #crownings(season: number): Message[] {
    return this.#said(`**Cup ${season}**!`);
  }

  #threadOf({ id }: Message): string | undefined {
    return this.#standIn.channels.all().find((channel) => channel.id === id)?.path;
  }

  get hasFinishedSeason(): boolean {
    return this.#crownings(this.#seasons).length > 0;
  }

  async act(): Promise<void> {
    const [standIn, [newcomer]] = [this.#standIn, this.#teamless];
    if (newcomer) {
      const answer = await standIn.as(newcomer, CHANNEL).command("character sample", { name: SAMPLES[newcomer] ?? "" });
      if (answer.kind === "replied" && this.#teamless[0] === newcomer) this.#teamless.shift();
      return;
    }
    if (this.#seasons === 0 || this.hasFinishedSeason) this.#seasons++;
    const [organiser, name] = [standIn.as("gm", CHANNEL), `Cup ${this.#seasons}`];
    const notices = this.#notices(this.#seasons);
    const thread = notices.length > 0 && this.#threadOf(oneOf(this.#random, notices));
    if (thread) return void (await standIn.as(oneOf(this.#random, MEMBERS), thread).command("scene concede"));

    const card = organiser.messages().findLast(({ content }) => content.startsWith(`### 🏅 ${name}\n`));
    if (!card) {
      // The answer to the last try may have been lost.
      await organiser.command("league start", { name, map: "12x12" });
      if (this.#said(`🏅 ${name}\n`).length === 0) await organiser.command("league show", { share: true });
      return;
    }
    const absent = MEMBERS.find((seat) => !card.content.includes(SAMPLES[seat] ?? ""));
    const button = controlsOf(card).find((control) => labelOf(control) === (absent ? "Join" : "Begin"));
    if (button) await standIn.as(absent ?? "gm", CHANNEL).press(card, button.custom_id ?? "");
    // It is the bot's turn. To come back at once would use up the life in which it could take it.
    else await sleep(200);
  }

  /** Each league must have opened each battle once, and have announced each result and its winner once. */
  audit(path: string): { leagues: number; faults: string[] } {
    const file = new Database(path, { readonly: true });
    const gamesIn = file.prepare<[string], number>("select count(*) from games where channel_id = ?").pluck();
    const faults = Array.from({ length: this.#seasons }, (_, index) => {
      const games = this.#notices(index + 1).map(({ id }) => gamesIn.get(id));
      const results = this.#notices(index + 1).map(({ id }) => this.#said(` of <#${id}>.`).length);
      const titles = this.#crownings(index + 1).length;
      const right = games.length === BATTLES && [...games, ...results, titles].every((count) => count === 1);
      return right
        ? []
        : `Cup ${index + 1} has ${titles} titles. Its threads have ${games} games and ${results} results`;
    }).flat();
    file.close();
    return { leagues: this.#seasons, faults };
  }
}
