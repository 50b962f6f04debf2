import { ButtonStyle, ComponentType } from "discord-api-types/v10";
import { z } from "zod";

const text = (max: number): z.ZodString => z.string().min(1).max(max);
const visible = (max: number): z.ZodString => text(max).regex(/\S/, "must not be blank");
const customId = text(100);
const id = z.number().int().min(0).nullish();
const url = z.string().regex(/^(https?|attachment):\/\/\S+$/, "is not a well formed URL");

export function allDifferent(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}

// biome-ignore lint/complexity/useRegexLiterals: the compiler's target has no literal with the v flag
const oneEmoji = new RegExp("^(\\p{RGI_Emoji}|\\p{Extended_Pictographic}\\uFE0F?)$", "v");
const emoji = z
  .object({ id: z.string().nullish(), name: z.string().nullish() })
  .refine(({ id, name }) => id || oneEmoji.test(name ?? ""), "is not an emoji");

const button = z
  .object({
    type: z.literal(ComponentType.Button),
    id,
    style: z.number().int().min(1).max(5),
    label: text(80).optional(),
    emoji: emoji.optional(),
    custom_id: customId.optional(),
    url: url.max(512).optional(),
    disabled: z.boolean().optional(),
  })
  .refine((it) => it.label || it.emoji, "needs a label or an emoji")
  .refine(
    (it) => (it.style === ButtonStyle.Link ? it.url && !it.custom_id : it.custom_id && !it.url),
    "needs a url if it is a link, and otherwise a custom_id",
  );

const menuParts = {
  id,
  custom_id: customId,
  placeholder: z.string().max(150).optional(),
  min_values: z.number().int().min(0).max(25).optional(),
  max_values: z.number().int().min(1).max(25).optional(),
  disabled: z.boolean().optional(),
  required: z.boolean().optional(),
};
const menuOption = z.object({
  label: text(100),
  value: text(100),
  description: z.string().max(100).optional(),
  emoji: emoji.optional(),
  default: z.boolean().optional(),
});
const stringMenu = z
  .object({ type: z.literal(ComponentType.StringSelect), ...menuParts, options: z.array(menuOption).min(1).max(25) })
  .refine(({ options }) => allDifferent(options.map(({ value }) => value)), "repeats an option's value")
  .refine((it) => (it.max_values ?? 1) <= it.options.length, "has fewer options than max_values")
  .refine((it) => (it.min_values ?? 1) <= (it.max_values ?? 1), "has min_values above max_values");
const userMenu = z.object({ type: z.literal(ComponentType.UserSelect), ...menuParts });

const row = z.object({
  type: z.literal(ComponentType.ActionRow),
  id,
  components: z
    .array(z.discriminatedUnion("type", [button, stringMenu, userMenu]))
    .min(1)
    .max(5)
    .refine(
      (all) => all.length === 1 || all.every(({ type }) => type === ComponentType.Button),
      "must be buttons, or one menu",
    ),
});

const spoiler = z.boolean().nullish();
const media = z.object({ url: url.max(2048) });
const picture = { media, description: text(1024).nullish(), spoiler };
const note = z.object({ type: z.literal(ComponentType.TextDisplay), id, content: text(4000) });
const thumbnail = z.object({ type: z.literal(ComponentType.Thumbnail), id, ...picture });
const section = z.object({
  type: z.literal(ComponentType.Section),
  id,
  components: z.array(note).min(1).max(3),
  accessory: z.discriminatedUnion("type", [button, thumbnail]),
});
const gallery = z.object({
  type: z.literal(ComponentType.MediaGallery),
  id,
  items: z.array(z.object(picture)).min(1).max(10),
});
const file = z.object({
  type: z.literal(ComponentType.File),
  id,
  file: z.object({ url: url.startsWith("attachment://") }),
  spoiler,
});
const separator = z.object({
  type: z.literal(ComponentType.Separator),
  id,
  divider: z.boolean().nullish(),
  spacing: z.literal([1, 2]).nullish(),
});
const blocks = [row, note, section, gallery, file, separator] as const;
const container = z.object({
  type: z.literal(ComponentType.Container),
  id,
  accent_color: z.number().int().min(0).max(0xffffff).nullish(),
  spoiler,
  components: z.array(z.discriminatedUnion("type", blocks)).min(1),
});
/** What depends on the message's flags, or spans several parts, is checked once an edit has been applied. */
export const partsSchema = z.array(z.discriminatedUnion("type", [...blocks, container]));

const embed = z.object({
  title: z.string().max(256).nullish(),
  description: z.string().max(4096).nullish(),
  url: url.nullish(),
  color: z.number().int().min(0).max(0xffffff).nullish(),
  timestamp: z.string().nullish(),
  author: z.object({ name: text(256), icon_url: url.nullish() }).nullish(),
  footer: z.object({ text: text(2048), icon_url: url.nullish() }).nullish(),
  image: z.object({ url }).nullish(),
  thumbnail: z.object({ url }).nullish(),
  fields: z
    .array(z.object({ name: text(256), value: text(1024), inline: z.boolean().nullish() }))
    .max(25)
    .nullish(),
});

function embedLength({ title, description, author, footer, fields }: Embed): number {
  const parts = [title, description, author?.name, footer?.text, ...(fields ?? []).flatMap((f) => [f.name, f.value])];
  return parts.reduce((sum, part) => sum + (part?.length ?? 0), 0);
}

export const embedsSchema = z
  .array(embed.refine((it) => embedLength(it) > 0 || it.image || it.thumbnail, "is empty"))
  .max(10)
  .refine((all) => all.reduce((sum, it) => sum + embedLength(it), 0) <= 6000, "exceed 6000 characters in all");

const allowedMentions = z
  .object({
    parse: z.array(z.enum(["users", "roles", "everyone"])).optional(),
    users: z.array(z.string().regex(/^\d+$/)).max(100).refine(allDifferent, "repeat an id").optional(),
  })
  .refine((it) => !(it.parse?.includes("users") && it.users?.length), 'cannot both parse "users" and list them');

export const messageSchema = z.object({
  content: z.string().max(2000).nullish(),
  embeds: embedsSchema.nullish(),
  components: partsSchema.nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.number().nullish(),
  attachments: z
    .array(z.object({ id: z.coerce.string(), description: z.string().max(1024).nullish() }))
    .max(10)
    .nullish(),
  nonce: z.union([z.string().max(25), z.number()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
});

const textInput = z
  .object({
    type: z.literal(ComponentType.TextInput),
    custom_id: customId,
    style: z.number().int().min(1).max(2),
    label: z.never("belongs on the Label that wraps the input").optional(),
    min_length: z.number().int().min(0).max(4000).optional(),
    max_length: z.number().int().min(1).max(4000).optional(),
    required: z.boolean().optional(),
    value: z.string().max(4000).optional(),
    placeholder: z.string().max(100).optional(),
  })
  .refine((it) => (it.value?.length ?? 0) <= (it.max_length ?? 4000), "has a value longer than max_length");
const tickOption = menuOption.omit({ emoji: true });
const tickOptions = (min: number): z.ZodArray<typeof tickOption> =>
  z
    .array(tickOption)
    .min(min)
    .max(10)
    .refine((all) => allDifferent(all.map(({ value }) => value)), "repeat a value");
const radioGroup = z.object({
  type: z.literal(ComponentType.RadioGroup),
  custom_id: customId,
  required: z.boolean().optional(),
  options: tickOptions(2).refine((all) => all.filter((it) => it.default).length <= 1, "have several defaults"),
});
const checkboxGroup = z
  .object({
    type: z.literal(ComponentType.CheckboxGroup),
    custom_id: customId,
    required: z.boolean().optional(),
    min_values: z.number().int().min(0).max(10).optional(),
    max_values: z.number().int().min(1).max(10).optional(),
    options: tickOptions(1),
  })
  .refine((it) => (it.max_values ?? 1) <= it.options.length, "has fewer options than max_values");
const checkbox = z.object({
  type: z.literal(ComponentType.Checkbox),
  custom_id: customId,
  default: z.boolean().optional(),
});
const field = z.object({
  type: z.literal(ComponentType.Label),
  label: visible(45),
  description: z.string().max(100).optional(),
  component: z
    .discriminatedUnion("type", [textInput, stringMenu, userMenu, radioGroup, checkboxGroup, checkbox])
    .refine((it) => !("disabled" in it && it.disabled), "cannot be disabled in a form")
    .refine(
      (it) => !("min_values" in it) || it.min_values !== 0 || it.required === false,
      "is required, so min_values cannot be 0",
    ),
});

export const formSchema = z.object({
  custom_id: customId,
  title: visible(45),
  components: z
    .array(z.discriminatedUnion("type", [field, note]))
    .min(1)
    .max(5)
    .refine(
      (all) => allDifferent(all.flatMap((it) => ("component" in it ? it.component.custom_id : []))),
      "repeat a custom_id",
    ),
});

export const choicesSchema = z
  .array(z.object({ name: text(100), value: z.union([z.string().max(100), z.number()]) }))
  .max(25);

export type AllowedMentions = z.infer<typeof allowedMentions>;
export type Embed = z.infer<typeof embed>;
type Row = z.infer<typeof row>;
/** What a message lists as its components. */
export type Part = z.infer<typeof partsSchema>[number];
export type Component = Part | Control | z.infer<typeof thumbnail>;
export type Media = z.infer<typeof media>;
export type Control = Row["components"][number];
export type Menu = z.infer<typeof stringMenu> | z.infer<typeof userMenu>;
/** Anything with options to choose from. */
export type Chooser = Menu | z.infer<typeof radioGroup> | z.infer<typeof checkboxGroup>;
export type MenuOption = z.infer<typeof menuOption>;
export type MessageBody = z.infer<typeof messageSchema>;
export type FormBody = z.infer<typeof formSchema>;
export type FormField = z.infer<typeof field>;
export type Choice = z.infer<typeof choicesSchema>[number];
