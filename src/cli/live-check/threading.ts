import { ChannelType, RESTJSONErrorCodes as Code, channelLink, Routes, ThreadAutoArchiveDuration } from "discord.js";
import { codeOf, failureOf } from "../../discord/api-errors.ts";
import { postMessage } from "../../discord/sending.ts";
import { fit } from "../../views/message/fit.ts";
import { whisper } from "../../views/message/reply.ts";
import { answerOf } from "./litter.ts";
import { pingIn } from "./posting.ts";
import { type Assumption, broken, notTried, REPORT, type Trial } from "./trial.ts";

function clearLater({ litter, channel, sender: { rest } }: Trial, id: string): void {
  litter.add({
    what: `the thread ${channelLink(id, channel.guildId)}`,
    remove: () => rest.delete(Routes.channel(id)),
    async otherwise(error) {
      const archived = await rest.patch(Routes.channel(id), { body: { archived: true } }).catch(() => null);
      const why = failureOf(error).kind === "barred" ? "That takes Manage Threads, which the bot does not need. " : "";
      return `${why}${archived ? "It is archived, and you can delete it" : "Delete it"} by hand.`;
    },
  });
}

/** Gives back the thread's id, or null if the message has a thread already. */
async function openThread(trial: Trial): Promise<string | null> {
  const { channel } = trial;
  const { id: startMessage } = pingIn(trial);
  if (channel.type !== ChannelType.GuildText && channel.type !== ChannelType.GuildAnnouncement)
    notTried("only a text or announcement channel has threads");
  // It may be made though the answer is lost.
  clearLater(trial, startMessage);
  try {
    const autoArchiveDuration = ThreadAutoArchiveDuration.OneWeek;
    const { id } = await channel.threads.create({ name: "Cliffhanger check", startMessage, autoArchiveDuration });
    clearLater(trial, id);
    return id;
  } catch (error) {
    if (codeOf(error) === Code.ThreadAlreadyCreatedForMessage) return null;
    throw error;
  }
}

function threadIn({ threadId }: Trial): string {
  return threadId ?? notTried("there is no thread");
}

const NO_CHALLENGES = `Challenges will not work, though other games will. ${REPORT}`;

export const THREADING: Assumption[] = [
  {
    name: "Thread",
    claim: "a thread that is opened on a message takes that message's id",
    advice: NO_CHALLENGES,
    async test(trial) {
      const { id } = pingIn(trial);
      trial.threadId = (await openThread(trial)) ?? id;
      return trial.threadId === id ? `thread ${id}` : broken(`message ${id} has thread ${trial.threadId}`);
    },
  },
  {
    name: "One thread",
    claim: "a second thread on that message is refused as one too many",
    advice: `A challenge that is accepted during a fault may be stuck, or get two threads. ${REPORT}`,
    async test(trial) {
      threadIn(trial);
      const second = await openThread(trial);
      return second ? broken(`it gave thread ${second}`) : `error ${Code.ThreadAlreadyCreatedForMessage}`;
    },
  },
  {
    name: "Member",
    claim: "the bot can add a player to its thread",
    advice: `Players will have to find a challenge's thread themselves. See that you can view this channel. If so: ${REPORT}`,
    async test(trial) {
      const { rest } = trial.sender;
      const route = Routes.threadMembers(threadIn(trial), trial.host.id);
      await rest.put(route);
      await rest.get(route).catch((error: unknown) => broken(`it agreed, but asked for them says ${answerOf(error)}`));
      return `${trial.host.id} is a member`;
    },
  },
  {
    name: "In a thread",
    claim: "the bot can post there",
    advice: NO_CHALLENGES,
    async test(trial) {
      const message = fit(whisper("This thread was made by a check of the bot, and can be deleted."), trial.allowed);
      await postMessage(trial.sender, threadIn(trial), message, `${trial.id}-thread`);
      return "it took the message";
    },
  },
];
