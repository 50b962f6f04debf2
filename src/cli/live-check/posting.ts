import { type APIMessage, MessageFlags, messageLink, Routes } from "discord.js";
import { failureOf } from "../../discord/api-errors.ts";
import { editOfMessage, pictureOn, postMessage } from "../../discord/sending.ts";
import { altText } from "../../views/map/words.ts";
import { fit } from "../../views/message/fit.ts";
import { cardNumber } from "../../views/message/layout.ts";
import type { Message } from "../../views/message/reply.ts";
import { CARD_NUMBER, cardOf, PICTURE, pingOf, rewording, textOf, WORDS } from "./samples.ts";
import { type Assumption, broken, notTried, REPORT, type Trial } from "./trial.ts";

/** Every call has the same nonce. */
async function postPing(trial: Trial): Promise<APIMessage> {
  const { sender, channel, litter } = trial;
  const doubt = `a message in #${channel.name} that says "${WORDS}"`;
  litter.doubts.add(doubt);
  await postMessage(sender, channel.id, fit(pingOf(trial), trial.allowed), trial.id).catch((error: unknown) => {
    if (failureOf(error).kind !== "unsure") litter.doubts.delete(doubt);
    throw error;
  });
  litter.doubts.delete(doubt);
  const message = sender.rest.last as APIMessage;
  litter.add({
    what: `the message ${messageLink(channel.id, message.id, channel.guildId)}`,
    remove: () => sender.rest.delete(Routes.channelMessage(channel.id, message.id)),
  });
  return message;
}

export function pingIn({ ping }: Trial): APIMessage {
  return ping ?? notTried("no ping was posted");
}

export function cardIn({ card }: Trial): APIMessage {
  return card ?? notTried("there is no card");
}

function editedIn({ edited }: Trial): APIMessage {
  return edited ?? notTried("the card was not edited");
}

export async function edit(trial: Trial, message: Message): Promise<APIMessage> {
  const { sender, channel } = trial;
  await editOfMessage(sender, channel.id, pingIn(trial).id)(message);
  return sender.rest.last as APIMessage;
}

function mentionIn({ mentions }: APIMessage, { host }: Trial): string {
  const user = mentions.find(({ id }) => id === host.id);
  return user ? `it mentions @${user.username}` : broken(`its mentions leave out ${host.id}`);
}

function altTextIn(message: APIMessage): string {
  const { description } = pictureOn(message) ?? notTried("the card has no picture");
  if (description === altText(PICTURE).trim()) return `all ${description.length} characters of it`;
  return broken(description ? `it reads ${JSON.stringify(description)}` : "the picture has none");
}

/** The attachment's id, once its picture has been fetched as a reader's app would fetch it. */
async function shownPicture(message: APIMessage): Promise<string> {
  const { url, attachment_id: id } = pictureOn(message)?.media ?? broken("the card has no picture");
  if (!id) broken("the picture has no attachment_id");
  const response = await fetch(url, { signal: AbortSignal.timeout(15_000) });
  await response.body?.cancel();
  return response.ok ? id : broken(`the picture's address answers ${response.status}`);
}

export const POSTING: Assumption[] = [
  {
    name: "Ping",
    claim: "a plain message keeps its words, and mentions the one user that it lists",
    advice: `Players will not be told of their turns. ${REPORT}`,
    async test(trial) {
      trial.ping = await postPing(trial);
      if (!trial.ping.content.includes(WORDS)) broken(`it reads ${JSON.stringify(trial.ping.content)}`);
      return mentionIn(trial.ping, trial);
    },
  },
  {
    name: "Card",
    claim: "an edit turns that message into a Components V2 card, which keeps its number",
    advice: `A turn's ping will have no map and no buttons. ${REPORT}`,
    async test(trial) {
      pingIn(trial);
      const map = trial.allowed.files ? await trial.sender.painter.draw(PICTURE) : null;
      const card = await edit(trial, fit(cardOf(trial, "This is a check, and no game."), trial.allowed, map));
      if (!((card.flags ?? 0) & MessageFlags.IsComponentsV2)) broken(`its flags are ${card.flags ?? 0}`);
      trial.card = card;
      if (card.content) broken("its plain words are still there");
      const number = cardNumber(card.components ?? []);
      return number === CARD_NUMBER ? `its flags are ${card.flags}` : broken("its container's id has changed");
    },
  },
  {
    name: "Map",
    claim: "the same edit uploads a map, and says which attachment it is",
    advice: `Cards may lack their maps, though /map may still draw one. ${REPORT}`,
    async test(trial) {
      const card = cardIn(trial);
      if (!trial.allowed.files) notTried("the bot lacks Attach Files");
      trial.mapId = await shownPicture(card);
      return `attachment ${trial.mapId}`;
    },
  },
  {
    name: "Dice",
    claim: "the application's emoji stay emoji in a card's text",
    advice: `Dice will show as names, such as :hit_6:. ${REPORT}`,
    test(trial) {
      const text = textOf(cardIn(trial));
      const face = `<:hit_6:${trial.allowed.faces?.get("hit_6") ?? notTried("there are no emoji")}>`;
      return text.includes(face) ? `it has ${face}` : broken(`it reads ${JSON.stringify(text)}`);
    },
  },
  {
    name: "Mention",
    claim: "the ping's mention survives its becoming a card",
    advice: `A turn will drop out of its player's Mentions inbox. ${REPORT}`,
    test: (trial) => mentionIn(cardIn(trial), trial),
  },
  {
    name: "Kept map",
    claim: "an edit that lists the attachment's id and names attachment://map.png keeps the picture",
    advice: `A card will lose its map, or fall behind, when its words change. ${REPORT}`,
    async test(trial) {
      cardIn(trial);
      const { mapId } = trial;
      const message = rewording(trial, "This is a check, and no game. It has been edited.");
      // Later edits go without the picture, unless this one shows that it can be kept.
      trial.mapId = undefined;
      trial.edited = await edit(trial, message);
      if (!mapId) notTried("there is no map to keep");
      const kept = await shownPicture(trial.edited);
      if (kept !== mapId) broken(`it is now attachment ${kept}`);
      trial.mapId = mapId;
      return `still attachment ${kept}`;
    },
  },
  {
    name: "Alt text",
    claim: "a kept picture keeps its alt text",
    advice: `A screen reader will not describe the map. ${REPORT}`,
    test: (trial) => altTextIn(editedIn(trial)),
  },
  {
    name: "Kept mention",
    claim: "a card's mention survives an edit that lists the user again",
    advice: `A turn will drop out of its player's Mentions inbox when the card changes. ${REPORT}`,
    test: (trial) => mentionIn(editedIn(trial), trial),
  },
  {
    name: "Nonce",
    claim: "posting again with the same nonce gives back the first message",
    advice: `After a crash or a lost answer, a message may be posted twice. No move is made twice. ${REPORT}`,
    async test(trial) {
      const first = pingIn(trial);
      const { id } = await postPing(trial);
      return id === first.id ? `message ${id} again` : broken(`it made a second message, ${id}`);
    },
  },
];
