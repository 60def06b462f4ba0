package api

import "strconv"

// lab is one warehouse, with what the site's views of it need to remember.
type lab struct {
	id string
}

func init() {
	register("open", openLab)
	register("close", closeLab)
}

func openLab(c *call) (any, error) {
	c.server.opened++
	opened := &lab{id: strconv.Itoa(c.server.opened)}
	c.server.labs[opened.id] = opened
	return struct {
		Lab string `json:"lab"`
	}{opened.id}, nil
}

func closeLab(c *call) (any, error) {
	delete(c.server.labs, c.lab.id)
	return empty{}, nil
}
