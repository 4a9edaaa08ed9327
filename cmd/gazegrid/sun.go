package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

type sunCommand struct {
	Site   option.Numbers   `required:"" placeholder:"LAT,LON" help:"In degrees north and east."`
	Time   []option.Instant `placeholder:"TIME" help:"A time with its offset: 2025-06-21T12:00+02:00. May be repeated."`
	From   option.Instant   `placeholder:"TIME" help:"In place of --time: the first of a series."`
	To     option.Instant   `placeholder:"TIME" help:"The series goes no further than this."`
	Every  time.Duration    `default:"1h" help:"The step of the series, such as 10m."`
	Output []string         `short:"o" sep:"none" placeholder:"FILE" help:"Write to this .csv in place of standard output. May be repeated."`
}

func (c *sunCommand) flags() jobFlags { return jobFlags{Output: c.Output, Quiet: true} }

// Validate is called by kong.
func (c *sunCommand) Validate() error {
	switch {
	case c.From.Given != c.To.Given || c.From.Given == (c.Time != nil):
		return errors.New("say when, with either --time 2025-06-21T12:00+02:00 or both --from and --to")
	case c.To.Before(c.From.Time) || c.To.After(c.From.AddDate(100, 0, 0)):
		return errors.New("--to must be from 0 to 100 years after --from")
	case c.Every < time.Second:
		return fmt.Errorf("--every is %v; it must be 1s or more", c.Every)
	}
	flags := c.flags()
	return errors.Join(option.CheckSite(c.Site), flags.takes(kindCSV))
}

// Run is called by kong.
func (c *sunCommand) Run(ctx context.Context, con console) error {
	rows, timeOf := len(c.Time), func(row int) time.Time { return c.Time[row].Time }
	if c.From.Given {
		rows = int(c.To.Sub(c.From.Time)/c.Every) + 1
		timeOf = func(row int) time.Time { return c.From.Add(time.Duration(row) * c.Every) }
	}
	return runJob(con, c.flags(), nil, func(j *job) error { return study.SunPositions(c.Site, rows, timeOf, j.tableSink(ctx)) })
}
