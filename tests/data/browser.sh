#!/bin/sh
# Takes the place of a browser in the tests, and writes down the link that it is given.
echo "$1" >>"$OPENED_LINKS"
