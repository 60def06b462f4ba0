import { messageOf } from "../engine/errors";
import { Button, Icon, Sentence, toneIcons } from "../ui";
import { type Alert, alerts, setAlert, type Topic } from "./alerts";
import "./saving.css";

/** Banners about storage, other tabs, a restarted engine and updates. */
export function Notices() {
  const shown = Object.entries(alerts.value) as [Topic, Alert | undefined][];
  return (
    <div class="saving-alerts">
      {shown.map(([topic, alert]) => alert && <Banner key={topic} topic={topic} alert={alert} />)}
    </div>
  );
}

function Banner({ topic, alert: { tone, message, action } }: { topic: Topic; alert: Alert }) {
  const act = async () => {
    try {
      await action?.run();
    } catch (error) {
      setAlert(topic, { tone: "bad", message: messageOf(error), action });
    }
  };
  return (
    <div class={`saving-alert ${tone}`} role="alert">
      <Icon name={(tone !== "info" && toneIcons[tone]) || "info"} />
      <p>
        <Sentence text={message} />
      </p>
      {action && (
        <Button small onClick={act}>
          {action.label}
        </Button>
      )}
      <Button small kind="quiet" icon="close" label="Dismiss" onClick={() => setAlert(topic)} />
    </div>
  );
}
