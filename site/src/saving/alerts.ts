import { signal } from "@preact/signals";

/** Something that the user must hear about their work, shown above the page until it is dealt with. */
export interface Alert {
  tone: "info" | "warning" | "bad";
  message: string;
  action?: { label: string; run: () => unknown };
}

export type Topic = "storage" | "tabs" | "engine" | "update" | "opening";

export const alerts = signal<Partial<Record<Topic, Alert>>>({});

/** Each topic has one alert at most; without `alert`, it has none. */
export function setAlert(topic: Topic, alert?: Alert): void {
  if (alert || alerts.peek()[topic]) alerts.value = { ...alerts.peek(), [topic]: alert };
}

export function describeStorageFault(fault: unknown): string {
  const name = fault instanceof Error ? fault.name : "";
  if (name === "QuotaExceededError") return "This browser's storage is full";
  if (name === "VersionError") return "The saved work here is from a newer hivelab";
  return "This browser does not let hivelab use its storage";
}
