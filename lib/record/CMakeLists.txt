target_sources(morris_baseline PRIVATE annotation.c commands.c free_text.c input_buffer.c lexer.c
  node.c parse_annotation.c parse_error.c parse_header.c parse_result.c parse_rules.c parse_tag.c
  parse_text.c parse_turn.c parse_variation.c parser.c reader.c record.c rules_cache.c settings.c
  string_buffer.c symbols.c tags.c tree.c variant.c write.c)
