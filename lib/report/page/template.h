/* page.html with its styles and scripts, cut in two where the summary goes. embed.cmake writes these. */
#ifndef TT_REPORT_PAGE_TEMPLATE_H
#define TT_REPORT_PAGE_TEMPLATE_H

extern const unsigned char tt_page_before_summary[];
extern const unsigned char tt_page_after_summary[];

#endif
