/* Each page with its styles and scripts, cut in two where its data goes. embed.cmake writes these. */
#ifndef TT_REPORT_PAGE_TEMPLATE_H
#define TT_REPORT_PAGE_TEMPLATE_H

extern const unsigned char tt_page_before_data[];
extern const unsigned char tt_page_after_data[];

/* Only in the command. */
extern const unsigned char tt_runs_before_data[];
extern const unsigned char tt_runs_after_data[];

#endif
