import { useEffect, useRef, useState } from "preact/hooks";
import type { CallOptions, Progress } from "../engine";
import { messageOf } from "../engine/errors";
import "./work.css";

export interface Work {
  /** What is being done, if anything is. */
  doing?: string;
  progress?: Progress;
  error?: string;
  /** Cancels the work before it. Answers undefined if this fails or is cancelled in turn. */
  start<Value>(doing: string, task: (options: CallOptions) => Promise<Value>): Promise<Value | undefined>;
}

/** One long call of the engine at a time, cancelled when its dialog closes. */
export function useWork(): Work {
  const [state, setState] = useState<Omit<Work, "start">>({});
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);
  return {
    ...state,
    async start(doing, task) {
      current.current?.abort();
      current.current = new AbortController();
      const { signal } = current.current;
      setState({ doing });
      try {
        const value = await task({ signal, onProgress: (progress) => signal.aborted || setState({ doing, progress }) });
        if (signal.aborted) return undefined;
        setState({});
        return value;
      } catch (fault) {
        if (!signal.aborted) setState({ error: messageOf(fault) });
        return undefined;
      }
    },
  };
}

/** For a dialog's footer. `totalRows` measures work that reads no bytes. */
export function WorkBar({ work: { doing, progress }, totalRows }: { work: Work; totalRows?: number }) {
  if (!doing) return null;
  const max = totalRows ?? progress?.totalBytes;
  return (
    <label class="work-bar">
      <span class="caption">{doing}</span>
      <progress {...(progress && max ? { value: totalRows ? progress.rows : progress.bytes, max } : {})} />
    </label>
  );
}
