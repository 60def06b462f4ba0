package lessons

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"hivelab/engine/catalog"
	"hivelab/engine/check"
)

var (
	partHeading  = regexp.MustCompile(`(?i)^(task|predict)\b\s*(:?)\s*(.*)$`)
	pointsEnding = regexp.MustCompile(`(?i)\s*\((\d{1,4}) points?\)$`)
	saysLine     = regexp.MustCompile(`(?m)^-- says: (.+)$`)
)

func (c *compiler) lesson(folder, slug string) *Lesson {
	d := c.read(path.Join(folder, lessonFile))
	d.lesson = &Lesson{Slug: slug, folder: folder, file: d.file, Parts: []*Part{}}
	d.lesson.Exercise = check.Exercise{Hive: catalog.DefaultVersion, Files: c.files(folder)}
	d.readFields()
	d.lesson.Exercise.Second = c.secondFiles(folder, c.pack.Exercise(d.lesson).Files)
	d.lesson.Title = d.takeTitle()
	d.part = &Part{Kind: Prose}
	for _, block := range d.blocks {
		d.readBlock(block)
	}
	d.nextPart(nil)
	for _, each := range d.lesson.setup {
		d.lesson.Exercise.Setup += ended(each.text)
	}
	return d.lesson
}

// ended makes a script safe to follow with another.
func ended(script string) string {
	if strings.HasSuffix(script, ";") {
		return script + "\n"
	}
	return script + "\n;\n"
}

const frontMatterKeys = "summary, hive, data, partition, bucket, short and welcome"

func (d *document) readFields() {
	d.roles = map[string]string{}
	for _, field := range d.fields {
		list := strings.Fields(strings.ReplaceAll(field.value, ",", " "))
		switch field.key {
		case "summary":
			d.lesson.Summary = field.value
		case "short":
			d.lesson.Short = d.switchedOn(field)
		case "welcome":
			d.lesson.Welcome = d.switchedOn(field)
		case "hive":
			d.lesson.Exercise.Hive = catalog.Version(field.value)
			if catalog.ProfileOf(d.lesson.Exercise.Hive) == nil {
				d.mistakes.add(d.file, field.line, "There is no Hive profile `%s`. Choose %s.", field.value, catalog.ProfileChoices())
			}
		case "data":
			for _, name := range list {
				if !d.useData(d.lesson, name) {
					d.mistakes.add(d.file, field.line,
						"The course has no folder %s/%s. A lesson that shares data is compiled with its whole course.", dataFolder, name)
				}
			}
		case "partition", "bucket":
			for _, column := range list {
				d.roles[column] = field.key
			}
		default:
			d.mistakes.add(d.file, field.line, "`%s` means nothing here. The keys are %s.", field.key, frontMatterKeys)
		}
	}
}

func (d *document) switchedOn(field field) bool {
	if field.value != "true" && field.value != "false" {
		d.mistakes.add(d.file, field.line, "`%s` is `true` or `false`.", field.key)
	}
	return field.value == "true"
}

func (d *document) readBlock(block ast.Node) {
	if title, is := d.heading(block, 2); is {
		match := partHeading.FindStringSubmatch(pointsEnding.ReplaceAllString(title, ""))
		if match != nil && (match[2] != "" || !strings.Contains(match[3], " ")) {
			d.beginExercise(block, match[1], match[3])
			d.readPoints(block, title)
			return
		}
		d.nextPart(&Part{Kind: Prose})
	}
	if block.Kind() == ast.KindThematicBreak {
		d.nextPart(&Part{Kind: Prose})
		return
	}
	if !d.takeSpecial(block) {
		d.part.Body = append(d.part.Body, d.nodes([]ast.Node{block})...)
	}
}

func (d *document) beginExercise(heading ast.Node, word, id string) {
	switch {
	case !slugForm.MatchString(id):
		d.mistake(heading,
			"Give it a name of small letters, digits and hyphens, like `## %s: load-monday`. Progress is kept under that name. "+
				"Whole points may follow it: `(3 points)`.", word)
	case slices.ContainsFunc(append(slices.Clone(d.lesson.Parts), d.part), func(part *Part) bool { return part.ID == id }):
		d.mistake(heading, "The lesson already has a task or prediction called `%s`.", id)
	}
	kind := Task
	if strings.EqualFold(word, "predict") {
		kind = Prediction
	}
	d.nextPart(&Part{Kind: kind, ID: id, line: d.lineOf(heading)})
}

func (d *document) readPoints(heading ast.Node, title string) {
	match := pointsEnding.FindStringSubmatch(title)
	switch {
	case match == nil:
	case d.part.Kind == Prediction:
		d.mistake(heading, "A prediction has no points, since its statements can simply be run.")
	default:
		points, _ := strconv.Atoi(match[1]) // the pattern allows only a few digits
		d.part.task.Points = &points
	}
}

// takeSpecial reads a block that is not prose where it stands.
func (d *document) takeSpecial(block ast.Node) bool {
	part := d.part
	switch block := block.(type) {
	case *ast.FencedCodeBlock:
		return d.takeFence(block)
	case *ast.Blockquote:
		switch part.Kind {
		case Task:
			part.Hints = append(part.Hints, d.nodes(childrenOf(block)))
		case Prediction:
			part.Explanation = append(part.Explanation, d.nodes(childrenOf(block))...)
		}
		return part.Kind != Prose
	case *ast.List:
		if part.Kind == Prediction {
			for _, item := range childrenOf(block) {
				part.Options = append(part.Options, optionOf(d.nodes(childrenOf(item))))
			}
		}
		return part.Kind == Prediction
	}
	return false
}

func (d *document) takeFence(block *ast.FencedCodeBlock) bool {
	part, code, label := d.part, d.script(block), d.label(block)
	once := func(had string) {
		if had != "" {
			d.mistake(block, "There is already a `%s` block here. Is a `## Task:` heading or a `---` missing?", label)
		}
	}
	switch string(part.Kind) + ": " + label {
	case "prose: sql setup":
		d.lesson.setup = append(d.lesson.setup, code)
	case "prose: sql starter":
		once(d.lesson.Starter)
		d.lesson.Starter = code.text + "\n"
	case "task: sql starter":
		once(part.Starter)
		part.Starter = code.text + "\n"
	case "task: sql solution", "prediction: sql":
		once(part.script.text)
		part.script = code
	case "task: sql right":
		part.rights = append(part.rights, code)
	case "task: sql wrong":
		if says := saysLine.FindStringSubmatch(code.text); says != nil {
			code.says = strings.TrimSpace(says[1])
		}
		part.wrongs = append(part.wrongs, code)
	case "task: check":
		part.task.Checks = d.checks(part.task.Checks, code)
	case "prediction: ask":
		part.task.Ask = d.ask(code)
	default:
		return false
	}
	return true
}

// optionOf reads "Label => value". With no arrow, the label is the value.
func optionOf(label []Node) Option {
	if len(label) == 1 && label[0].Kind == "paragraph" {
		label = label[0].Children
	}
	for i, node := range label {
		if before, after, found := strings.Cut(node.Text, "=>"); found && node.Kind == "text" {
			value := strings.TrimSpace(after + plainText(label[i+1:]))
			return Option{Label: append(label[:i], Node{Kind: "text", Text: strings.TrimRight(before, " ")}), Value: value}
		}
	}
	return Option{Label: label, Value: plainText(label)}
}

// wordingOf is what a task says, without its paths: `/data/a.csv` asks for no delimiter.
func wordingOf(nodes []Node) string {
	var text strings.Builder
	for _, node := range nodes {
		if node.Kind != "path" && node.Kind != "localPath" {
			text.WriteString(node.Text + wordingOf(node.Children))
		}
	}
	return text.String()
}

// nextPart finishes the part that was being read.
func (d *document) nextPart(next *Part) {
	part, lesson := d.part, d.lesson
	d.part = next
	switch {
	case part.Kind == Prose:
		if len(part.Body) > 0 {
			lesson.Parts = append(lesson.Parts, part)
		}
		return
	case len(part.Body) == 0:
		d.mistakes.add(d.file, part.line, "Say, under this heading, what the learner is asked.")
	case part.Kind == Task && part.script.text == "":
		d.mistakes.add(d.file, part.line, "A task needs a `sql solution` block.")
	case part.Kind == Prediction && part.script.text == "":
		d.mistakes.add(d.file, part.line, "A prediction needs a `sql` block to be about.")
	case part.Kind == Prediction && len(part.Options) < 2:
		d.mistakes.add(d.file, part.line, "A prediction needs a list of at least two possible answers.")
	}
	if part.Kind == Prediction && part.task.Ask == nil {
		part.task.Ask = &check.Ask{}
	}
	// The first task's starter is in the editor from the outset.
	if part.Kind == Task && part.Starter != "" && !slices.ContainsFunc(lesson.Parts, func(each *Part) bool { return each.Kind == Task }) {
		lesson.Starter, part.Starter = strings.TrimLeft(lesson.Starter+"\n"+part.Starter, "\n"), ""
	}
	part.task.ID, part.task.Script = part.ID, part.script.text
	if part.Kind == Task {
		part.task.Wording = wordingOf(part.Body)
	}
	lesson.Parts = append(lesson.Parts, part)
	lesson.Exercise.Tasks = append(lesson.Exercise.Tasks, part.task)
}
