package main

// textFlags say how to read text.
type textFlags struct {
	Encoding string `group:"Input" placeholder:"NAME" help:"The encoding of text files, such as iso-8859-2. Default: UTF-8, UTF-16, Shift-JIS or Windows-1252, by the content."`
}

// jobFlags say how to run and where to write. Each command sets ${outputs}.
type jobFlags struct {
	textFlags
	Output     []string `short:"o" sep:"none" placeholder:"FILE" help:"Write here in place of standard output: ${outputs}. May be repeated."`
	Workers    uint16   `placeholder:"N" help:"How many threads do the work. Default: one a core."`
	Stats      string   `placeholder:"FILE" help:"Write counts and timings as JSON."`
	CPUProfile string   `name:"cpuprofile" placeholder:"FILE" help:"Write a profile for go tool pprof."`
	Quiet      bool     `short:"q" help:"No progress and no summary. Warnings are still shown."`
}
