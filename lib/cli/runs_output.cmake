# The page of compare and scaling, which stays out of the library.
tt_embed_page(runs runs_template)
target_sources(ticktree-cli PRIVATE ${runs_template})
