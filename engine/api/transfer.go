package api

import (
	"errors"
	"io"

	"hivelab/engine/transfer/bundle"
	"hivelab/engine/transfer/generate"
	"hivelab/engine/transfer/importer"
	"hivelab/engine/transfer/sheet"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

func init() {
	register("importAdd", addToImport)
	register("importPlan", func(c *call) (any, error) { return c.planImport() })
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

func (l *lab) importing() *importer.Import { return attachment[importer.Import](l, "import") }

func addToImport(c *call) (any, error) {
	content, err := c.upload()
	if err != nil {
		return nil, err
	}
	return empty{}, c.lab.importing().Add(c.ctx, c.request.URL.Query().Get("path"), content)
}

func (c *call) planImport() (*importer.Plan, error) {
	options := importer.Options{Directory: "/data"}
	if err := c.decode(&options); err != nil {
		return nil, err
	}
	return c.lab.importing().Plan(c.ctx, c.lab.session.State(), options)
}

func applyImport(c *call) (any, error) {
	plan, err := c.planImport()
	if err != nil {
		return nil, err
	} else if plan.Questions != nil {
		return nil, &plan.Questions[0]
	}
	files, err := plan.Files(c.ctx, vfs.Options{Clock: c.lab.session.Now})
	if err != nil {
		return nil, err
	}
	c.lab.importing().Close()
	return scriptOutput{plan.Script}, c.lab.session.PutTree(warehouse.Place{Local: true, Path: plan.Path}, files)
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
	return streamedReply(func(to io.Writer) error { return packed.WriteZip(c.ctx, to) }), err
}

func downloadResult(c *call) (any, error) {
	var input struct{ Result int }
	if err := c.decode(&input); err != nil {
		return nil, err
	}
	kept, found := c.lab.results.find(input.Result)
	if !found {
		return nil, errors.New("These rows are no longer kept. Run the statement again.")
	}
	return streamedReply(func(to io.Writer) error {
		return sheet.Write(c.ctx, to, &kept.Result.Result, &c.lab.session.State().Profile().Rules)
	}), nil
}
