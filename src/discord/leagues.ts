import { RESTJSONErrorCodes as Code } from "discord.js";
import { MINUTE } from "../records/challenge.ts";
import {
  beginBout,
  type Chore,
  concedeBout,
  crown,
  dropLeague,
  keepLeague,
  leaguesDue,
  nextChore,
  playersOf,
} from "../table/club/league-chores.ts";
import { inLeaguesTurn } from "../table/club/leagues.ts";
import type { Tables } from "../table/core/tables.ts";
import { fit } from "../views/message/fit.ts";
import type { Reply } from "../views/message/reply.ts";
import { boutNotice, crowningReply, leagueCard } from "../views/pages/league.ts";
import { codeOf, failureOf } from "./api-errors.ts";
import { summaryOf, traceOf } from "./logging.ts";
import { editOfMessage, postMessage, type Sender } from "./sending.ts";
import { admitTo, openThread, whyNoThread } from "./threads.ts";

/** A league that Discord has refused is tried again after so long. */
const RETRY = 5 * MINUTE;

/** Does the chores of the leagues that are due: opens their battles, keeps their cards and announces their winners. */
export class Steward {
  readonly #tables: Tables;
  readonly #sender: Sender;
  readonly #announce: () => Promise<unknown>;

  constructor(tables: Tables, sender: Sender, announce: () => Promise<unknown>) {
    this.#announce = announce;
    this.#tables = tables;
    this.#sender = sender;
  }

  /** Says whether any was due. */
  async round(): Promise<boolean> {
    const tables = this.#tables;
    const due = await leaguesDue(tables);
    // Each chore takes its own turn, so that nobody's command waits for all of them.
    for (const channelId of due) while (await inLeaguesTurn(tables, channelId, () => this.#doNext(channelId)));
    return due.length > 0;
  }

  async #doNext(channelId: string): Promise<boolean> {
    const chore = await nextChore(this.#tables, channelId);
    if (!chore) return false;
    return this.#do(chore).then(
      () => true,
      (error: unknown) => this.#failed(chore, error).then(() => false),
    );
  }

  async #do(chore: Chore): Promise<void> {
    const [tables, sender, { season }] = [this.#tables, this.#sender, chore];
    const { league } = season;
    const { id, channelId } = league;
    // These need no permission to embed.
    const asText = { embeds: false, files: false, commands: sender.commands };
    const post = async (reply: Reply, nonce: string): Promise<string | null> =>
      (await postMessage(sender, channelId, fit(reply, asText), `${id}${nonce}`)).messageId;
    switch (chore.kind) {
      case "card": {
        const edit = editOfMessage(sender, channelId, chore.messageId);
        // A card that has been deleted holds nothing up, and `/league show` offers another.
        const card = await edit(fit(leagueCard(league), asText)).then(
          () => ({ messageId: chore.messageId, owed: false }),
          (error: unknown) => (codeOf(error) === Code.UnknownMessage ? null : Promise.reject(error)),
        );
        return keepLeague(tables, { ...league, card });
      }
      case "notice": {
        const { bout, number } = chore;
        const notice = await post(boutNotice(league, bout), `b${number}.${bout.failures}`);
        const fixtures = league.fixtures.map((fixture, index) => (index === number ? { ...fixture, notice } : fixture));
        return keepLeague(tables, { ...league, fixtures });
      }
      case "battle": {
        const { bout, number } = chore;
        const thread = bout.notice ?? "";
        await beginBout(tables, season, bout, number, (name) => openThread(sender.rest, channelId, thread, name));
        return admitTo(
          sender.rest,
          thread,
          playersOf(league, bout).flatMap(({ userId }) => userId ?? []),
        );
      }
      case "concede":
        await concedeBout(tables, season, chore.bout);
        // Its result is told before the title that it may settle.
        await this.#announce();
        return;
      case "crown":
        await post(crowningReply(season), `c${league.crownings}`);
        return crown(tables, season);
    }
  }

  async #failed(chore: Chore, error: unknown): Promise<void> {
    const { league } = chore.season;
    const { log } = this.#sender;
    const [code, failure] = [codeOf(error), failureOf(error)];
    if (code === Code.UnknownChannel) return dropLeague(this.#tables, league);
    log.warn({ ...(code ? summaryOf(error) : traceOf(error)), league: league.id }, "A league could not go on");
    const renew =
      chore.kind === "battle" &&
      [Code.UnknownMessage, Code.MessageWasBlockedByAutomaticModeration].some((each) => each === code);
    const fixtures = league.fixtures.map((fixture, index) =>
      renew && index === chore.number
        ? { ...fixture, failures: fixture.failures + 1, notice: code === Code.UnknownMessage ? null : fixture.notice }
        : fixture,
    );
    const trouble =
      chore.kind === "battle" ? whyNoThread(error) : "why" in failure ? failure.why : "Discord did not answer";
    await keepLeague(this.#tables, { ...league, fixtures, trouble }, failure.kind === "unsure" ? MINUTE / 6 : RETRY);
  }
}
