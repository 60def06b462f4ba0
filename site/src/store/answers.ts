import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/errors";
import type { Input, Operation, Output } from "../protocol";
import type { LabStore } from "./lab";

export interface Answer<Value> {
  /** The latest answer. It stays while the next is awaited, so that views do not flicker. */
  value?: Value;
  error?: string;
  pending: boolean;
  /** Differs from one answer to the next, so it can be the key of what is drawn from it. */
  answered?: string;
}

/** Asks the engine, and again whenever the input or the warehouse changes. Without an input it asks nothing. */
export function useAnswer<Name extends Operation>(
  lab: LabStore,
  operation: Name,
  input: Input<Name> | undefined,
): Answer<Output<Name>> {
  const question = input && `${lab.version.value} ${operation} ${JSON.stringify(input)}`;
  const [answer, setAnswer] = useState<Omit<Answer<Output<Name>>, "pending">>({});
  useLayoutEffect(() => {
    if (!input) return;
    const controller = new AbortController();
    const { signal } = controller;
    lab.call(operation, input, { signal }).then(
      (value) => signal.aborted || setAnswer({ answered: question, value }),
      (error) => signal.aborted || setAnswer({ answered: question, error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [lab, question]);
  return input ? { ...answer, pending: answer.answered !== question } : { pending: false };
}
