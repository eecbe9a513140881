# The libraries behind the readers of captures and workbooks, and their fuzzers.
