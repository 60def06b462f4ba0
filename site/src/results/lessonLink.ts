import { createContext } from "preact";

/** Gives the address of a lesson. Where there is no course to go to, errors and notes link to none. */
export const lessonLink = createContext<((slug: string) => string | undefined) | undefined>(undefined);
