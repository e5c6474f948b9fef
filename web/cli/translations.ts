import { runtimeOf, type Game } from '../runtime/objects/game.js';

interface Language {
  readonly tag: string;
  readonly file: string;
  readonly entries: Readonly<Record<string, string | Readonly<Record<string, string>>>>;
}

const languagesOf = (game: Game): Language[] =>
  JSON.parse(runtimeOf(game).core.listLanguages(true)) as Language[];

/** The texts of the boxes that a game has now, and of those that its states will make. */
export function textsOf(game: Game): string[] {
  const { core, ui } = runtimeOf(game);
  const texts = ui ? [...ui.texts, ...(JSON.parse(core.textsOfBoxes()) as string[])] : [];
  // A score such as "{count}" reads the same in every language.
  return texts.filter((text) => /\p{L}/u.test(text.replace(/\{\w+\}|\[[^\]]*\]/g, '')));
}

/** As in "menu.play". Any other key can stand for itself in the first language. */
const isName = (key: string): boolean => /^[\w-]+(\.[\w-]+)+$/.test(key);

/** What one of a game's languages lacks of the others' keys and of `texts`, as sentences. */
export function findMissing(game: Game, tag: string, texts: readonly string[]): string[] {
  const languages = languagesOf(game);
  const own = languages.find((language) => language.tag === tag);
  if (!own?.file) return [];
  const isFirst = own === languages[0];
  // "pt-BR" need only hold what differs from "pt".
  const entries = {
    ...languages.find((language) => language.tag === tag.split('-')[0])?.entries,
    ...own.entries,
  };
  const isPlural = (key: string): boolean =>
    languages.some((language) => typeof language.entries[key] === 'object');
  const keys = new Set([...languages.flatMap((language) => Object.keys(language.entries)), ...texts]);
  const missing = [...keys].filter(
    (key) => !Object.hasOwn(entries, key) && (!isFirst || isName(key) || isPlural(key)),
  );
  const { pluralCategories } = new Intl.PluralRules(tag).resolvedOptions();
  const lackingForms = Object.entries(own.entries).flatMap(([key, forms]) => {
    const lacked =
      typeof forms === 'object' ? pluralCategories.filter((category) => !(category in forms)) : [];
    return lacked.length > 0
      ? [`${JSON.stringify(key)} lacks plural forms that "${tag}" has: ${lacked.join(', ')}.`]
      : [];
  });
  return [
    ...missing.map((key) => `${JSON.stringify(key)} has no translation into "${tag}".`),
    ...lackingForms,
  ];
}

/** The game's texts that some of its languages lack, as sentences. */
export function findUntranslated(game: Game, texts: readonly string[]): string[] {
  if (!runtimeOf(game).ui) return [];
  return languagesOf(game).flatMap(({ tag }) => {
    const known = new Set(findMissing(game, tag, []));
    return findMissing(game, tag, texts).filter((sentence) => !known.has(sentence));
  });
}
