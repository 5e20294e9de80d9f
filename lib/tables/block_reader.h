/* block_reader.h: reads, checks and decompresses the blocks of sector files. A reader serves one
 * thread at a time. */
#ifndef MRS_BLOCK_READER_H
#define MRS_BLOCK_READER_H

#include <morris/tables.h>

typedef struct mrs_block_reader mrs_block_reader;

/* Returns null if memory ran out. */
[[nodiscard]] mrs_block_reader *mrs_create_block_reader(void);
void mrs_destroy_block_reader(mrs_block_reader *reader);

/* Decompresses `block` of the loaded `sector` into `codes`, writing only that block's bytes. With
 * null `codes` it only verifies the checksum. Fails with MORRIS_E_CORRUPT or MORRIS_E_IO. */
[[nodiscard]] morris_status mrs_read_block(mrs_block_reader *reader, const morris_tables *tables,
                                           uint32_t sector, uint64_t block, uint8_t *codes,
                                           morris_error **error);

#endif
