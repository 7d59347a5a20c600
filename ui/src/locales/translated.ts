/** What every language must supply: exactly the keys of the English strings. */
export type Translated<T> = { [Key in keyof T]: T[Key] extends string ? string : Translated<T[Key]> };
