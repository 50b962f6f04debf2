import { type ButtonInteraction, ComponentType, MessageFlags, type ModalSubmitInteraction } from "discord.js";
import { optionsOf, pictureOn } from "../../discord/sending.ts";
import { fit } from "../../views/message/fit.ts";
import { cardNumber } from "../../views/message/layout.ts";
import { isGone } from "./litter.ts";
import { cardIn, edit } from "./posting.ts";
import { CARD_NUMBER, rewording, rowOf, SIGHTS, sampleForm, WORDS } from "./samples.ts";
import { type Assumption, broken, notTried, REPORT, type Trial } from "./trial.ts";

function pressIn({ press }: Trial): ButtonInteraction {
  return press ?? notTried("no button was pressed");
}

function formIn({ form }: Trial): ModalSubmitInteraction {
  return form ?? notTried("no form was submitted");
}

/** The form can be closed and opened again until the deadline. */
async function awaitForm({ host }: Trial): Promise<ModalSubmitInteraction> {
  const deadline = host.ask("Press Open the form, and submit it.");
  for (;;) {
    const deed = (await host.next(deadline, "open", "form")) ?? notTried("no form was submitted in time");
    if (deed.isModalSubmit()) return deed;
    await deed.showModal(sampleForm(host.customId("form", deed.id)).toJSON());
  }
}

// Each deed must be answered within 3 seconds, so nothing between its arrival and its answer waits for Discord.
export const PRESSING: Assumption[] = [
  {
    name: "Press",
    claim: "a press arrives with its card's number, and with the channel's newest message",
    advice: `The bot will post a new card where it could have edited one, or edit one that is buried. ${REPORT}`,
    async test(trial) {
      const { host, application, channel } = trial;
      if (host.seconds === 0) notTried("--wait is 0");
      if (application.interactions_endpoint_url) notTried("presses go to the Interactions Endpoint URL");
      const card = cardIn(trial);
      const row = rowOf({
        "It showed the words": host.customId("phone", "words"),
        "It was blank": host.customId("phone", "blank"),
        "I got none": host.customId("phone", "none"),
      });
      await edit(trial, rewording(trial, `Did your phone's notification say "${WORDS}"?`, [row]));
      const deadline = host.ask(`In #${channel.name}, press the button that says what your phone showed.`);
      const press = await host.next(deadline, "phone");
      if (!press?.isButton()) notTried("no press came in time. If you did press, stop any other copy of the bot");
      trial.press = press;
      const { message, channel: place } = press;
      if (cardNumber(message.components) !== CARD_NUMBER) broken("its message has lost the card's number");
      const newest = place?.lastMessageId;
      if (!newest || BigInt(newest) < BigInt(card.id)) broken(`it gives ${newest ?? "none"} as the newest message`);
      return `the newest is ${newest}`;
    },
  },
  {
    name: "Notification",
    claim: "a phone shows the ping's words, though the message has become a card",
    advice: `Players will be pinged without being told why. See that your phone shows previews for Discord. If so: ${REPORT}`,
    test(trial) {
      const { detail } = trial.host.read(pressIn(trial));
      if (detail === "none")
        notTried("you got none. Close Discord on your computer, lock your phone, and run the check again");
      return detail === "words" ? "you saw them" : broken("you saw a blank one");
    },
  },
  {
    name: "Update",
    claim: "the answer to a press can rewrite its card, and keep the picture",
    advice: `Buttons will seem to fail, or cards will lose their maps. ${REPORT}`,
    async test(trial) {
      const press = pressIn(trial);
      const row = rowOf({ "Open the form": trial.host.customId("open") });
      const message = rewording(trial, "Now open the form, and submit it.", [row]);
      const began = Date.now();
      const { resource } = await press.update({ ...optionsOf(message), withResponse: true });
      trial.offersForm = true;
      const card = resource?.message ?? broken("it did not give the card back");
      const components = card.components.map((part) => part.toJSON());
      if (pictureOn({ components })?.media.attachment_id !== trial.mapId) broken("the picture is gone");
      return `it took ${Date.now() - began} ms, of the 3000 allowed`;
    },
  },
  {
    name: "Form",
    claim: "a press opens a form, whose menu, text and checkbox all come back",
    advice: `Players will have to type commands where a button opens a form. ${REPORT}`,
    async test(trial) {
      if (!trial.offersForm) notTried("the card never offered it");
      trial.form = await awaitForm(trial);
      const [sight, word, box] = ["sight", "word", "box"].map((id) => trial.form?.fields.fields.get(id));
      if (sight?.type !== ComponentType.StringSelect || !sight.values[0]) broken("the menu's choice is missing");
      trial.sight = sight.values[0];
      if (word?.type !== ComponentType.TextInput || !word.value) broken("the text is missing");
      if (box?.type !== ComponentType.Checkbox || typeof box.value !== "boolean") broken("the checkbox is missing");
      return `you wrote ${JSON.stringify(word.value)}, and ${box.value ? "ticked the box" : "left the box empty"}`;
    },
  },
  {
    name: "Looks",
    claim: "Discord's app shows the card's map and dice",
    advice: `Update the app, and see that it is set to show images. If it still does not: ${REPORT}`,
    test({ sight, mapId, allowed }) {
      if (!sight) notTried("the form did not say");
      if (!mapId || !allowed.faces?.size) notTried("the card went without one of them");
      return sight === SIGHTS.both ? "you saw both" : broken(`you chose ${JSON.stringify(sight)}`);
    },
  },
  {
    name: "Panel",
    claim: "a form can be answered with a panel that only its sender sees",
    advice: `Keep no secrets in a game until this holds. ${REPORT}`,
    async test(trial) {
      const form = formIn(trial);
      const rows = [rowOf({ "Close this panel": trial.host.customId("close") })];
      const message = fit({ content: "Last of all, close this panel. It should vanish.", rows }, trial.allowed);
      const { resource } = await form.reply({
        ...optionsOf(message),
        flags: MessageFlags.Ephemeral,
        withResponse: true,
      });
      trial.offersClose = true;
      trial.litter.add({ what: "the private panel", remove: () => form.deleteReply(), otherwise: () => "Dismiss it." });
      const { flags } = resource?.message ?? broken("it did not give the panel back");
      return flags.has(MessageFlags.Ephemeral) ? "it is private" : broken(`its flags are ${flags.bitfield}`);
    },
  },
  {
    name: "Closing",
    claim: "after a deferred update, the token of a press on a private panel deletes that panel",
    advice: `Used panels will stay until their players dismiss them. ${REPORT}`,
    async test({ host, offersClose }) {
      if (!offersClose) notTried("there is no panel");
      const deadline = host.ask("Press Close this panel.");
      const press = (await host.next(deadline, "close")) ?? notTried("no press came in time");
      await press.deferUpdate();
      await press.deleteReply();
      return press.fetchReply().then(
        () => broken("it agreed, but the panel is still there"),
        (error: unknown) => (isGone(error) ? "it is gone" : Promise.reject(error)),
      );
    },
  },
];
