import { signal } from "@preact/signals";

const names = ["map", "glossary", "cheat-sheet"] as const;

/** A page of the course that is not a lesson. */
export interface CoursePage {
  name: (typeof names)[number];
  term?: string;
}

/** The page that is open over the lesson. */
export const coursePage = signal<CoursePage | undefined>(undefined);

/** Follows the end of an address. Returns the slug of the lesson that it names, if it names one. */
export function followAddress(ending: string): string | undefined {
  const name = names.find((each) => each === ending);
  coursePage.value = name && { name };
  return name ? undefined : ending || undefined;
}
