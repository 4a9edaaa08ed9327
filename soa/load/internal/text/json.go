package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// JSONError puts an error of package json, or nil, in words that do not name Go's types.
func JSONError(err error) error {
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("%s has a JSON %s, which does not belong there", Quote(wrong.Field), wrong.Value)
	}
	syntax, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), broken && syntax.Error() == "unexpected end of JSON input":
		return errors.New("the file is cut short")
	case broken:
		return fmt.Errorf("the JSON is broken near byte %d: %w", syntax.Offset, err)
	}
	return err
}
