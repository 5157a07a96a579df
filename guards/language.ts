import * as z from 'zod';

export const LANGUAGES = ['zh', 'ja', 'en'] as const;
export const languageSchema = z.enum(LANGUAGES);
export type Language = z.infer<typeof languageSchema>;

/** Something given for each language. A body need not speak all three. */
export type PerLanguage<T> = Readonly<Partial<Record<Language, T>>>;
