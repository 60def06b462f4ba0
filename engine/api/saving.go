package api

import (
	"io"

	"hivelab/engine/transfer/workspace"
)

func init() {
	register("checkpoint", checkpoint)
	register("workspace", downloadWorkspace)
	register("restore", func(c *call) (any, error) { return restore(c, false) })
	register("resume", func(c *call) (any, error) { return restore(c, true) })
}

func (l *lab) journal() *workspace.Journal { return attachment[workspace.Journal](l, "saving") }

func (l *lab) workspace(title, script string) workspace.Workspace {
	return workspace.Workspace{Title: title, Script: script, Exact: l.session.Exact(), State: l.session.State()}
}

func checkpoint(c *call) (any, error) {
	return streamedReply(func(to io.Writer) error {
		saved := c.lab.workspace("", "")
		saved.Added = c.lab.session.Step().Added
		return c.lab.journal().Append(c.ctx, to, saved)
	}), nil
}

func downloadWorkspace(c *call) (any, error) {
	var input struct{ Title, Script string }
	if err := c.decode(&input); err != nil {
		return nil, err
	}
	return streamedReply(func(to io.Writer) error {
		return workspace.Write(c.ctx, to, c.lab.workspace(input.Title, input.Script))
	}), nil
}

// restore opens a workspace. Only a caller that keeps what it sent can use checkpoints that go on from it.
func restore(c *call, goOn bool) (any, error) {
	restored, journal, err := workspace.Read(c.ctx, c.request.Body)
	if err != nil {
		return nil, err
	}
	opened, err := c.lab.startFrom("Restored", restored)
	if err != nil {
		return nil, err
	}
	if !goOn {
		journal = &workspace.Journal{}
	}
	*c.lab.journal() = *journal
	return opened, nil
}

func (l *lab) startFrom(title string, start workspace.Workspace) (any, error) {
	if err := l.session.Restart(title, start.State, start.Exact); err != nil {
		return nil, err
	}
	l.session.KeepAdded(start.Added)
	l.restored = start.Added == nil
	return map[string]any{"status": l.status(), "title": start.Title, "script": start.Script}, nil
}
