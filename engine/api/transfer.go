package api

import (
	"encoding/json"
	"io"

	"hivelab/engine/transfer/bundle"
	"hivelab/engine/transfer/generate"
	"hivelab/engine/transfer/importer"
	"hivelab/engine/transfer/offload"
	"hivelab/engine/transfer/sheet"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

func init() {
	register("importAdd", addToImport)
	register("importPlan", planImport)
	register("importApply", applyImport)
	register("importDrop", dropImport)
	register("generate", generateTable)
	register("bundle", func(c *call) (any, error) { return c.packBundle() })
	register("bundleZip", downloadBundle)
	register("resultCsv", downloadResult)
}

type scriptOutput struct {
	Script string `json:"script"`
}

func (l *lab) importing() *offload.Job { return attachment[offload.Job](l, "import") }

func addToImport(c *call) (any, error) {
	return empty{}, c.lab.importing().Add(c.ctx, c.request.URL.Query().Get("path"), c.request.ContentLength, c.request.Body)
}

func planImport(c *call) (any, error) {
	options := json.RawMessage("{}")
	if err := c.decode(&options); err != nil {
		return nil, err
	}
	target := importer.TargetOf(c.lab.session.State(), "/data")
	target.ShowRows = true
	return c.lab.importing().Plan(c.ctx, target, options)
}

func applyImport(c *call) (any, error) {
	if _, err := planImport(c); err != nil {
		return nil, err
	}
	disk := vfs.Snapshot{}.Edit(vfs.Options{Clock: c.lab.session.Now})
	path, script, err := c.lab.importing().Files(c.ctx, disk)
	if err == nil {
		err = c.lab.session.PutTree(warehouse.Place{Local: true, Path: path}, disk.Snapshot())
	}
	return scriptOutput{script}, err
}

func dropImport(c *call) (any, error) {
	c.lab.importing().Close()
	return empty{}, nil
}

func generateTable(c *call) (any, error) {
	var options generate.Options
	if err := c.decode(&options); err != nil {
		return nil, err
	}
	table, err := generate.Sales(c.ctx, c.lab.session.State(), options)
	if err != nil {
		return nil, err
	}
	return scriptOutput{table.Script}, c.lab.session.PutFile(warehouse.Place{Local: true, Path: table.Path}, table.Content)
}

func (c *call) packBundle() (*bundle.Bundle, error) {
	var options bundle.Options
	if err := c.decode(&options); err != nil {
		return nil, err
	}
	return bundle.Pack(c.ctx, c.lab.session.State(), options, c.lab.session.Now())
}

func downloadBundle(c *call) (any, error) {
	packed, err := c.packBundle()
	return streamedReply(func(to io.Writer) error { return offload.Zip(c.ctx, packed.Files, to) }), err
}

func downloadResult(c *call) (any, error) {
	_, kept, err := c.decodeResult()
	return streamedReply(func(to io.Writer) error {
		return sheet.Write(c.ctx, to, &kept.Result.Result, &c.lab.session.State().Profile().Rules)
	}), err
}
