import { ChannelType, ComponentType, InteractionType } from "discord-api-types/v10";
import { type Channel, type Channels, serverOf } from "./channels.ts";
import { type Chat, canSee, type Message } from "./chat.ts";
import { noSuchCommand } from "./command-line.ts";
import type { Commands, Runnable } from "./commands.ts";
import { controlsOf, type Entry, fieldsOf, filledIn, labelOf, selected } from "./controls.ts";
import { InputError } from "./errors.ts";
import type { Files } from "./files.ts";
import type { Action, Answer, Form, Interactions } from "./interactions.ts";
import { commandData, resolvePeople, type Values } from "./option-values.ts";
import { everybody, type Person } from "./people.ts";

interface Services {
  readonly chat: Chat;
  readonly channels: Channels;
  readonly commands: Commands;
  readonly files: Files;
  readonly interactions: Interactions;
}

/** A person in a channel. Each action resolves with the bot's first response, or rejects as Discord's app would. */
export class Visitor {
  readonly person: Person;
  readonly channel: Channel;
  readonly #services: Services;

  constructor(services: Services, person: Person, channel: Channel) {
    this.#services = services;
    this.person = person;
    this.channel = channel;
  }

  /** The commands on offer here. */
  get commands(): readonly Runnable[] {
    return this.#services.commands.offered(this.channel);
  }

  /** What this person can see here, oldest first. */
  messages(): Message[] {
    return this.#services.chat.all().filter((it) => it.channel === this.channel && canSee(this.person, it));
  }

  /** Runs a command, such as `command("game start", { rules: "pulp" })`. */
  async command(name: string, values: Values = {}): Promise<Answer> {
    const data = this.#commandData(name, values);
    const typed = Object.entries(values).map(([key, it]) => ` ${key}:${typeof it === "object" ? it.name : it}`);
    // Nobody can run a command in an archived thread, so a person first reopens it.
    this.#services.channels.reopen(this.channel);
    return this.#send({ type: InteractionType.ApplicationCommand, did: `/${name}${typed.join("")}`, data });
  }

  async autocomplete(name: string, values: Values, focused: string): Promise<Answer> {
    const data = this.#commandData(name, { [focused]: "", ...values }, focused);
    return this.#send({ type: InteractionType.ApplicationCommandAutocomplete, did: `/${name}`, data });
  }

  /**
   * Presses a button, or chooses `values` from a menu. To press one that an edit has since removed,
   * as a slow phone can, pass a copy of the message made before the edit.
   */
  async press(message: Message, customId: string, values: readonly string[] = []): Promise<Answer> {
    const source = this.#services.chat.find(message.id);
    if (source?.channel !== this.channel || !canSee(this.person, source)) {
      throw new InputError(`${this.person.seat} cannot see that message in #${this.channel.path}.`);
    }
    const control = controlsOf(message).find((it) => it.custom_id === customId);
    if (!control) throw new InputError("That message no longer has that button or menu.");
    if (control.disabled) throw new InputError(`"${labelOf(control)}" is disabled.`);

    const action = { type: InteractionType.MessageComponent, source };
    const data = { custom_id: customId, component_type: control.type };
    if (control.type === ComponentType.Button) return this.#send({ ...action, did: `[${labelOf(control)}]`, data });
    const labels = selected(control, labelOf(control), values).map(({ label }) => label);
    const resolved = control.type === ComponentType.UserSelect ? this.#resolve(values) : undefined;
    return this.#send({ ...action, did: `[${labels.join(", ")}]`, data: { ...data, values, resolved } });
  }

  /** Submits a form. `values` is keyed by each input's custom id. */
  async submit(form: Form, values: Readonly<Record<string, Entry>>): Promise<Answer> {
    const components = form.components.map((part, i) => {
      const numbered = { type: part.type, id: 2 * i + 1 };
      if (part.type !== ComponentType.Label) return numbered;
      return { ...numbered, component: { id: 2 * i + 2, ...filledIn(part, values[part.component.custom_id]) } };
    });
    const userMenus = fieldsOf(form).filter(({ component }) => component.type === ComponentType.UserSelect);
    const resolved = this.#resolve(userMenus.flatMap(({ component }) => values[component.custom_id] ?? []).map(String));
    const data = { custom_id: form.custom_id, components, resolved };
    const typed = { form: form.custom_id, entries: values };
    return this.#send({ type: InteractionType.ModalSubmit, did: `{${form.title}}`, data, typed, source: form.source });
  }

  get #inDm(): boolean {
    return serverOf(this.channel) === undefined;
  }

  #resolve(userIds: readonly string[]): object {
    const chosen = everybody.filter(({ id }) => userIds.includes(id));
    return resolvePeople(chosen, this.#inDm);
  }

  #commandData(name: string, values: Values, focused?: string): object {
    const runnable = this.commands.find((it) => it.name === name);
    if (!runnable) throw noSuchCommand(`/${name}`, this.commands);
    const needed = runnable.command.default_member_permissions;
    if (needed && !this.#inDm && (needed === "0" || BigInt(needed) & ~this.person.permissions)) {
      throw new InputError(`${this.person.name} lacks the permission to use /${name}.`);
    }
    const { channels, files } = this.#services;
    return commandData(runnable, values, { channels, files, inDm: this.#inDm }, focused);
  }

  #send(action: Omit<Action, "person" | "channel">): Promise<Answer> {
    const { person, channel } = this;
    if (channel.deleted) throw new InputError(`#${channel.path} has been deleted.`);
    // Buttons are disabled in a locked thread, but a command can still be sent.
    if (channel.locked && action.type === InteractionType.MessageComponent)
      throw new InputError(`#${channel.path} is locked.`);
    if (channel.type === ChannelType.GuildForum) throw new InputError("A forum takes posts: write #forum/post-name.");
    return this.#services.interactions.send({ ...action, person, channel });
  }
}
