// What tabs tell each other, and what one tab remembers across reloads.

export type News = "progress" | "cleared";

const channel = new BroadcastChannel("hivelab");

export function tellOtherTabs(news: News): void {
  channel.postMessage(news);
}

export function whenTold(news: News, listener: () => void): void {
  channel.addEventListener("message", (event) => event.data === news && listener());
}

/** `crypto.randomUUID` is withheld from plain HTTP. */
export function randomName(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

/** Runs `use` unless the browser has web storage switched off, in which case there is nothing to remember. */
export function withWebStorage<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The slot that this tab uses in place of `name`, since it clashed there with another tab. */
export function ownSlot(name: string): string | undefined {
  return withWebStorage(() => sessionStorage.getItem(`hivelab:slot:${name}`)) ?? undefined;
}

export function setOwnSlot(name: string, slot: string | undefined): void {
  const key = `hivelab:slot:${name}`;
  withWebStorage(() => (slot ? sessionStorage.setItem(key, slot) : sessionStorage.removeItem(key)));
}
