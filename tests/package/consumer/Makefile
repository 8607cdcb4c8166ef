from_c: from_c.c
	$(CC) -o $@ $< $$(pkg-config --cflags --libs ticktree)

from_fortran: from_fortran.f90
	$(FC) -o $@ $< $$(pkg-config --cflags --libs ticktree-fortran)

model: model.f90
	$(MPIFC) -o $@ $< $$(pkg-config --cflags --libs ticktree-mitgcm)

model_with_wrappers: model.f90
	$(MPIFC) -o $@ $< $$(pkg-config --cflags --libs ticktree-mitgcm ticktree-pmpi)
