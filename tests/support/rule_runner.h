/* Runs rules (rules.h) as tests. */
#pragma once

/* Adds a test for each rule in a source file of the game in this folder. */
void add_rules(const char *folder, const char *source);
